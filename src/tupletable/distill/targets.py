"""Works out, from a pack and its lessons, what the network must output for each line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, get_args, get_origin

from tupletable.distill.lessons import Lesson
from tupletable.names import fold
from tupletable.readers.agreement import same_value
from tupletable.readers.learned.encoding import Candidate, Encoded, Encoder, Way
from tupletable.readers.learned.folder import Label, Manifest, Slot
from tupletable.readers.learned.network import COUNTS
from tupletable.schemas.errors import UsageError
from tupletable.schemas.event import Event, asked_fields, entity_fields
from tupletable.schemas.pack import Pack

_LONGEST_VALUE = 12
_COPIED = 0.7
"""The share of a field's values that must stand in their lines."""


@dataclass(frozen=True)
class Pointer:
    """A slot's candidates in one line, and which of them give the labelled value."""

    slot: int
    candidates: list[Candidate]
    right: list[int]


@dataclass(frozen=True)
class Target:
    """One line. Without `counts` it is only context for its neighbours."""

    line: Encoded
    counts: list[int] | None
    pointers: list[Pointer]


def _is_choice(annotation: Any) -> bool:
    if get_origin(annotation) is Literal or annotation is bool:
        return True
    enum = isinstance(annotation, type) and issubclass(annotation, Enum)
    return enum or any(map(_is_choice, get_args(annotation)))


def label_of(event: Event) -> Label:
    names = [n for n, field in asked_fields(type(event)).items() if _is_choice(field.annotation)]
    values = event.model_dump(mode="json")
    return Label(kind=event.kind, choices=tuple((name, values[name]) for name in names))


def design(pack: Pack, lessons: Sequence[Lesson], encoder: str, heads: int) -> Manifest:
    """The outputs that these lessons call for."""
    told = [
        (e, one.text.lines[i].text) for one in lessons for i, es in one.events.items() for e in es
    ]
    if not told:
        raise UsageError("the lines have no events to learn from")
    spotted, paired = _groups(pack, lessons)
    found: dict[Slot, list[bool]] = {}
    longest = 1
    for event, wording in told:
        entities, choices = entity_fields(type(event)), dict(label_of(event).choices)
        for name in (name for name in asked_fields(type(event)) if name not in choices):
            group = entities[name].group if name in entities else name
            seen = found.setdefault(Slot(kind=event.kind, field=name, group=group), [])
            if (value := _given(event, name)) and group not in spotted:
                seen.append(fold(value) in fold(wording))
                longest = max(longest, len(re.findall(r"\w+|\S", value)))
    for slot, seen in found.items():
        if sum(seen) < _COPIED * len(seen):
            raise UsageError(
                f"cannot learn {slot.kind}.{slot.field}: only {sum(seen)} of {len(seen)} values "
                "stand in their lines, and a learned reader fills only choices and copied words"
            )
    return Manifest(
        pack=pack.name,
        encoder=encoder,
        heads=heads,
        labels=list(dict.fromkeys(label_of(event) for event, _ in told)),
        slots=list(found),
        spotted=spotted,
        paired=paired,
        longest=min(longest, _LONGEST_VALUE),
    )


def _groups(pack: Pack, lessons: Sequence[Lesson]) -> tuple[list[str], str | None]:
    """The groups that the pack spots, and the one of which most documents have exactly two."""
    pairs: Counter[str] = Counter()
    for one in lessons if pack.spot else ():
        spots = (pack.spot(line, one.text) for line in one.text.lines if pack.spot)
        values = {pair for row in spots for mention in row for pair in mention.values.items()}
        pairs.update({group: n == 2 for group, n in Counter(g for g, _ in values).items()})
    return sorted(pairs), next((g for g, n in pairs.most_common(1) if n > len(lessons) / 2), None)


def _given(event: Event, name: str) -> str | None:
    """A field's value as text, unless it is left to its default."""
    value, field = getattr(event, name), type(event).model_fields[name]
    return None if value is None or value == field.default else str(value)


def targets(one: Lesson, encoder: Encoder) -> list[Target]:
    """A document's lines, in order."""
    manifest = encoder.manifest
    lines = [encoder.encode(one.text, line.index) for line in one.text.lines]
    made = []
    for index, line in enumerate(lines):
        if index not in one.events or line.cut:
            made.append(Target(line, None, []))
            continue
        counts = Counter(map(label_of, one.events[index]))
        pointers = []
        for event in one.events[index]:
            for at, slot in enumerate(manifest.slots):
                if slot.kind != event.kind:
                    continue
                found = encoder.candidates(slot.group, line, lines[index - 1] if index else None)
                value, spotted = _given(event, slot.field), slot.group in manifest.spotted
                right = [
                    i for i, c in enumerate(found) if same_value(c.value, value, loosely=spotted)
                ]
                # The line itself is better evidence than the one before.
                right = [i for i in right if found[i].way < Way.EARLIER] or right
                if right or spotted:
                    pointers.append(Pointer(at, found, right or [0]))
        made.append(Target(line, [min(counts[x], COUNTS - 1) for x in manifest.labels], pointers))
    return made
