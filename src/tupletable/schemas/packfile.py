"""A pack as plain data: what a YAML file holds, and what the planner writes."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator
from pydantic.alias_generators import to_snake

from tupletable.schemas.event import Event
from tupletable.schemas.spec import Declaration, Mistake, Names, TableSpec
from tupletable.wording import PLACE

VERSION = 1
FieldType = Literal["name", "person", "noun", "text", "int", "number", "bool"]


def is_reserved(name: str) -> bool:
    """Whether events need this name for themselves."""
    return name in ("line", "none") or name.startswith("model_") or hasattr(Event, name)


def _identifier(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,59}", name):
        raise ValueError(f"'{name}' must be lower-case letters, digits and underscores")
    if is_reserved(name):
        raise ValueError(f"the name '{name}' is reserved: choose another")
    return name


def _kind(name: str) -> str:
    if to_snake(name) != name:
        raise ValueError(f"write '{name}' as '{to_snake(name)}'")
    return name


Identifier = Annotated[str, AfterValidator(_identifier)]


class FieldSpec(Declaration):
    """One field of an event. `size: noun` is short for `size: {type: noun}`."""

    type: FieldType = "text"
    description: str = ""
    choices: Sequence[str] = ()
    group: str | None = None
    """Fields of one group name the same things. Default: the field's name."""
    unknown: bool = False
    """The line may leave it out."""
    default: bool | int | Decimal | str | None = None
    """Giving one, `null` too, makes the field optional."""
    copied: bool = False
    """The value must stand in the line, or be the default."""
    phrase: str | None = None
    """Code fills it in: a bool from whether the line has the phrase, a number from its `N`."""
    category: str | None = None
    """The model is asked once about each value: which part of it belongs to this category?"""
    usual: Names = ()
    """Where the line has one of these values, it is taken whatever the model says."""
    never: Names = ()
    """Words that are no part of a value."""
    counted: bool = False
    """Where the model's number is no count in the line, the line's first count is taken, or 1."""
    carried: bool = False
    """A pronoun, or `?`, means the value of the event before."""

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: Any) -> Any:
        if isinstance(value, list):
            return {"choices": value}
        return {"type": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _phrase_fits(self) -> "FieldSpec":
        numeric = self.type in ("int", "number") and PLACE.search(self.phrase or "")
        if self.phrase and self.type != "bool" and not numeric:
            raise Mistake("a phrase fills a bool, or a number whose place is marked N", "phrase")
        if self.counted and self.type != "int":
            raise Mistake("only an int can be counted", "counted")
        if (self.usual or self.never) and (self.type in ("int", "number", "bool") or self.choices):
            raise Mistake("'usual' and 'never' are for names, nouns and text", "type")
        return self

    @property
    def optional(self) -> bool:
        return "default" in self.model_fields_set or self.phrase is not None


class EventSpec(Declaration):
    """One type of event."""

    description: str = ""
    cues: Names = ()
    """Only a line with one of these phrases tells it. `...` stands for any words."""
    unless: Names = ()
    """No line with one of these phrases tells it."""
    always: bool = False
    """A line with a cue tells it exactly once, so the model only fills in its fields."""
    roster: bool = False
    """Code reads it from lines such as "Reds: Ann, Bo", into its two fields in that order."""
    fields: dict[Identifier, FieldSpec] = Field(default={}, max_length=100)

    @model_validator(mode="after")
    def _consistent(self) -> "EventSpec":
        kinds = [field.type in ("name", "person") for field in self.fields.values()]
        if self.roster and kinds != [True, True]:
            raise Mistake("a roster has two name fields: the group, then the member", "roster")
        if self.always and not self.cues:
            raise Mistake("'always' needs cues", "always")
        return self


class ExampleSpec(Declaration):
    """A line, and its events in the notation of replies."""

    text: str
    events: str = "none"
    topic: str = Field(default="none", pattern=r"^[a-z][a-z_]{0,29}$")


class PackFile(Declaration):
    """See `Pack` for the fields that it shares."""

    version: Literal[1]
    name: str
    description: str = ""
    guidance: str = ""
    split: Literal["layout", "line", "sentence", "item"] = "layout"
    context: int = Field(default=0, ge=0, le=50)
    events: dict[Annotated[Identifier, AfterValidator(_kind)], EventSpec] = Field(
        min_length=1, max_length=100
    )
    tables: list[TableSpec] = Field(min_length=1)
    examples: Sequence[ExampleSpec] = ()
    code: str | None = None
