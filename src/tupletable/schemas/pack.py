"""A pack: all that the engine knows of one subject."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, SerializeAsAny, model_validator

from tupletable.schemas.check import Check, Draft
from tupletable.schemas.event import Event, kind_of
from tupletable.schemas.packfile import PackFile
from tupletable.schemas.spec import Mistake, TableSpec
from tupletable.schemas.table import Table
from tupletable.schemas.text import Line, Text

Splitter = Callable[[str], Iterable[tuple[int, int]]]
"""Gives the (start, end) offsets of a text's lines, in order."""


class Example(BaseModel):
    """A line and its events, shown to the model."""

    text: str
    events: list[SerializeAsAny[Event]] = []
    topic: str = "none"
    """For a line without events, one word for what it is about, such as `injury`.

    Small models answer `none` too readily unless they have such words.
    """


class Guess(BaseModel):
    """A pattern's reading that a later reader should replace if it can."""

    events: list[SerializeAsAny[Event]] = []


class Mention(BaseModel):
    """Where a line names an entity."""

    start: int
    end: int
    """Offsets in `Line.text`."""
    group: str
    values: dict[str, str]
    """The entity under `group`, and what is known of it: {"player": "Rice", "team": "Leeds"}."""


class Pack(BaseModel):
    """Event types, tables and checks. Only `name`, `events` and `tables` are required."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    events: Sequence[type[Event]]
    tables: Sequence[TableSpec]
    description: str = ""
    """What the text is, such as "live commentary of a football match"."""
    guidance: str = ""
    """How to read a line, beyond the event types' docstrings."""
    examples: Sequence[Example] = ()
    context: int = 0
    """How many earlier lines the model needs to read one. 0 when each stands alone."""

    split: Splitter | None = None
    """Default: a line of the input each, and long paragraphs by sentence."""
    patterns: Callable[[Line, Text], Sequence[Event] | Guess | None] | None = None
    """A line's events, `[]` for surely none, a `Guess`, or `None` to abstain."""
    learned: Path | None = None
    """A folder that `tupletable distill` made."""
    mentions: Callable[[str, Line, Text], Sequence[str] | None] | None = None
    """The values that an entity group may take in a line. Default: any run of its words."""
    expects: Callable[[Line], Mapping[str, bool]] | None = None
    """The kinds that a line can tell, each with whether it is sure to tell exactly one."""
    promising: Callable[[Line], str | None] | None = None
    """The words that make a line look eventful. A small model that finds none is asked again."""
    spot: Callable[[Line, Text], Sequence[Mention]] | None = None
    """Finds the names in a line, in order, for the learned reader, which then reads past them."""
    vet: Callable[[Event, Line], Event | None] | None = None
    """Sees each event that a model gives: returns it, a completed copy, or `None` to drop it."""
    arrange: Callable[[list[Event], Text], list[Event]] | None = None
    """Runs after names are joined: puts events in order of play, drops retellings, fills gaps."""
    tabulate: Callable[[list[Event], Text], Iterable[Table]] | None = None
    """Builds the tables in place of their columns' declarations."""
    code: str | None = None
    """Python source that builds the tables. It runs in the sandbox only."""
    checks: Sequence[Callable[[Draft], Iterable[Check]]] = ()
    identities: Sequence[Callable[[Mapping[str, Table]], Iterable[Check]]] = ()
    """Checks on the tables alone, which run whoever wrote them."""
    declared: PackFile | None = None
    """The plain data that it was built from, when it was planned or read from YAML."""

    @property
    def asked_types(self) -> list[type[Event]]:
        """The event types that models and learned readers give."""
        return [event_type for event_type in self.events if event_type.asked]

    @property
    def declarative(self) -> bool:
        """Whether its tables are built from their columns' declarations."""
        return self.tabulate is None and self.code is None

    @model_validator(mode="after")
    def _consistent(self) -> "Pack":
        fields = {kind_of(event): list(event.model_fields) for event in self.events}
        if len(fields) < len(self.events):
            raise Mistake("two event types have the same name", "events")
        for index, table in enumerate(self.tables):
            if table.name in (other.name for other in self.tables[:index]):
                raise Mistake(f"there are two tables '{table.name}'", "tables", index, "name")
            if self.declarative:
                table.verify(fields, "tables", index)
        return self
