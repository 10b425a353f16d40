"""What code does for a declared pack: cues, rosters, nouns and copied values."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import dropwhile
from typing import Any

from tupletable.names import fold
from tupletable.packfile.items import count_in, qualifier
from tupletable.packfile.labels import relabelled
from tupletable.packfile.subjects import full_names, setting
from tupletable.quantities import quantities, stated
from tupletable.readers.grammar import word_runs
from tupletable.schemas.check import Check, Draft
from tupletable.schemas.event import Event
from tupletable.schemas.packfile import EventSpec, FieldSpec
from tupletable.schemas.text import Line, Text
from tupletable.wording import (
    PRONOUNS,
    WORD,
    has_phrase,
    noun_phrases,
    number_in,
    roster_line,
    singular,
)

_NUMERIC = ("int", "number")


class Rules:
    """The hooks of a `Pack`, derived from its events' declarations."""

    def __init__(self, specs: Mapping[str, EventSpec], types: Mapping[str, type[Event]]) -> None:
        self._specs, self._types = specs, types
        self._asked = [spec for spec in specs.values() if not spec.roster]
        self._nouns = {
            (kind, name): field.group or name
            for kind, spec in specs.items()
            for name, field in spec.fields.items()
            if field.type == "noun"
        }
        self._subjects = {
            (kind, name): field.group or name
            for kind, spec in specs.items()
            for name, field in spec.fields.items()
            if field.type == "person" and states_numbers(spec)
        }

    @property
    def skips_lines(self) -> bool:
        """Whether some lines can be read without a model."""
        rosters = len(self._asked) < len(self._specs)
        return rosters or not any(may_tell(spec, "") for spec in self._asked)

    def patterns(self, line: Line, text: Text) -> Sequence[Event] | None:
        """A roster's members, or no events for a line that can tell none."""
        for kind, spec in self._specs.items():
            if spec.roster and (listed := roster_line(line.text)):
                group, member = spec.fields
                make = self._types[kind].model_validate
                return [make({group: listed[0], member: name}) for name in listed[1]]
        return None if any(may_tell(spec, line.text) for spec in self._asked) else []

    def expects(self, line: Line) -> dict[str, bool]:
        """The kinds whose cues allow the line, each with whether they also require it."""
        able = ((kind, spec) for kind, spec in self._specs.items() if may_tell(spec, line.text))
        return {kind: spec.always for kind, spec in able}

    def mentions(self, group: str, line: Line, text: Text) -> Sequence[str] | None:
        """A noun comes without its article or number, and a subject is not the line's setting."""
        if group in self._subjects.values() and (aside := setting(line.text)):
            return list(word_runs(line.text.partition(aside)[2]))
        return noun_phrases(line.text) or None if group in self._nouns.values() else None

    def vet(self, event: Event, line: Line) -> Event | None:
        """The event as far as its line bears it out."""
        return borne_out(event, self._specs[event.kind], line.text)

    def arrange(self, events: list[Event], text: Text) -> list[Event]:
        """Replace pronouns, give subjects their full names, and put nouns in the singular."""
        return self._singular([self._in_full(event, text) for event in self._carried(events)])

    def values_are_copied(self, draft: Draft) -> Iterator[Check]:
        """A value that must be copied stands in its line."""
        for event in draft.events:
            line = draft.text.lines[event.line].text
            for name, field in self._specs[event.kind].fields.items():
                if not is_copied(value := getattr(event, name), name, field, line):
                    message = f"{value} was read as {name} of {event.kind}, but is not in the line"
                    yield Check(name="copied", passed=False, message=message, lines=[event.line])

    def cues_are_answered(self, draft: Draft) -> Iterator[Check]:
        """A line tells each event that its cues always stand for, once."""
        told = Counter((event.line, event.kind) for event in draft.events)
        for line, kind in draft.text.once(self._certain):
            if (times := told[line, kind]) != 1:
                message = f"the line has a cue of {kind}, but {times} were read in it"
                yield Check(name="cued", passed=False, message=message, lines=[line])

    def _certain(self, text: Text) -> list[tuple[int, str]]:
        specs = [(kind, spec) for kind, spec in self._specs.items() if spec.always]
        return [
            (line.index, kind)
            for line in text.lines
            for kind, spec in specs
            if may_tell(spec, line.text)
        ]

    def _carried(self, events: list[Event]) -> Iterator[Event]:
        last: dict[str, str] = {}
        for event in events:
            for name, field in self._specs[event.kind].fields.items():
                value, group = getattr(event, name), field.group or name
                if field.carried and (value is None or str(value).lower() in PRONOUNS):
                    event = event.model_copy(update={name: last.get(group)})
                elif isinstance(value, str):
                    last[group] = value
            yield event

    def _in_full(self, event: Event, text: Text) -> Event:
        named = (
            (name, getattr(event, name)) for kind, name in self._subjects if kind == event.kind
        )
        changes = {name: text.once(full_names).get(value, value) for name, value in named}
        return event.model_copy(update=changes) if changes else event

    def _singular(self, events: list[Event]) -> list[Event]:
        """A word is a plural when its singular occurs too, or it is always counted above one."""
        seen: dict[str, dict[str, str]] = defaultdict(dict)
        plural: dict[str, bool] = {}
        places = [
            (at, name, group, value)
            for at, event in enumerate(events)
            for (kind, name), group in self._nouns.items()
            if kind == event.kind and (value := getattr(event, name))
        ]
        for at, _, group, value in places:
            seen[group].setdefault(fold(value), value)
            fields = self._specs[events[at].kind].fields
            counts = (getattr(events[at], n) for n, field in fields.items() if field.type == "int")
            plural[value] = plural.get(value, True) and any((n or 0) > 1 for n in counts)
        for at, name, group, value in places:
            forms = [seen[group].get(fold(form)) for form in (singular(value), value[:-1])]
            known = next(filter(None, forms), None) if value.lower().endswith("s") else None
            if known or plural[value]:
                events[at] = events[at].model_copy(update={name: known or singular(value)})
        return events


def may_tell(spec: EventSpec, line: str) -> bool:
    """False when the line lacks a cue, has an `unless`, or has no number to state."""
    if spec.cues and not any(has_phrase(line, cue) for cue in spec.cues):
        return False
    if any(has_phrase(line, phrase) for phrase in spec.unless):
        return False
    implied = (_implied(n, name, f, line) for name, f in spec.fields.items() for n in (0, 1))
    return not states_numbers(spec) or bool(quantities(line)) or any(implied)


def is_copied(value: Any, name: str, field: FieldSpec, line: str) -> bool:
    """False for a value that should stand in the line and does not."""
    if not field.copied or value is None or (field.optional and str(value) == str(field.default)):
        return True
    if isinstance(value, int | Decimal):
        return bool(stated(value, line)) or _implied(value, name, field, line)
    return fold(str(value)) in fold(line)


def borne_out(event: Event, spec: EventSpec, line: str) -> Event | None:
    """The event with its phrases read and its invented values gone; None if nothing is left."""
    if not may_tell(spec, line):
        return None
    changes: dict[str, Any] = {}
    for name, field in spec.fields.items():
        if field.phrase and field.type == "bool":
            changes[name] = has_phrase(line, field.phrase)
        elif field.phrase and (number := number_in(line, field.phrase)) is not None:
            changes[name] = number
        elif field.counted:
            changes[name] = count_in(line, getattr(event, name) or 1)
        elif field.usual or field.never:
            value = getattr(event, name)
            if value is None and field.category:  # A small model overlooks a rare value.
                value = qualifier(line, event.kind.replace("_", " "), name)
            changes[name] = _worded(value, field, line)
            if changes[name] is None and not (field.unknown or _may_be_empty(field)):
                return None
        elif _may_be_empty(field) and not is_copied(getattr(event, name), name, field, line):
            changes[name] = None
    event = event.model_copy(update=changes)
    values = relabelled({name: getattr(event, name) for name in _stated_numbers(spec)}, line)
    if states_numbers(spec) and all(value is None for value in values.values()):
        return None
    return event.model_copy(update=values)


def usual_in(line: str, values: Sequence[str]) -> list[str]:
    """The values that stand in the line as whole words, without those inside a longer one."""
    words = f" {' '.join(WORD.findall(fold(line).replace('-', ' ')))} "
    found = []
    for value in sorted(values, key=len, reverse=True):
        if (part := f" {fold(value).replace('-', ' ')} ") in words:
            found.append(value)
            words = words.replace(part, " / ")
    return found


def _worded(value: str | None, field: FieldSpec, line: str) -> str | None:
    """The line's one usual value; or else the model's, without the words that it never has."""
    if len(usual := usual_in(line, field.usual)) == 1:
        return usual[0]
    if value is None or value in usual:
        return value
    never = {fold(word) for word in field.never}
    words = value.split()
    kept = list(dropwhile(lambda word: fold(word) in never, words))
    return None if any(fold(word) in never for word in kept) else " ".join(kept) or None


def _may_be_empty(field: FieldSpec) -> bool:
    return field.optional and field.default is None


def states_numbers(spec: EventSpec) -> bool:
    """Whether the event is nothing but a subject and optional numbers copied from its line."""
    numbers = _stated_numbers(spec)
    others = [field.type for name, field in spec.fields.items() if name not in numbers]
    return bool(numbers) and others in ([], ["name"], ["person"], ["noun"])


def _stated_numbers(spec: EventSpec) -> list[str]:
    fields = spec.fields.items()
    return [n for n, f in fields if f.type in _NUMERIC and f.copied and _may_be_empty(f)]


def _implied(value: int | Decimal, name: str, field: FieldSpec, line: str) -> bool:
    """A count of one needs no word. A stated one takes "a room", and zero "no rooms"."""
    if not _may_be_empty(field):
        return value == 1 and field.type == "int"
    articles = {0: ["no"], 1: ["a", "an"]}.get(value, [])  # type: ignore[arg-type]
    noun = singular(name.rpartition("_")[2])
    return any(has_phrase(line, f"{article} {noun}") for article in articles)
