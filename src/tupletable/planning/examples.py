"""The fourth step: examples for the reader, labelled in small questions or made by code."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import cycle, islice

from tupletable.packfile.items import first_count
from tupletable.packfile.rules import may_tell
from tupletable.planning.lessons import LABEL
from tupletable.readers.confirm import confirm_events, reports
from tupletable.readers.grammar import line_grammar
from tupletable.readers.notation import NONE, parse_events
from tupletable.runtime import Job
from tupletable.schemas.event import Event, asked_fields, entity_fields, kind_of
from tupletable.schemas.model import Reply
from tupletable.schemas.pack import Example, Pack
from tupletable.schemas.packfile import PackFile
from tupletable.schemas.spec import Column
from tupletable.schemas.text import Line, Text

_NAMES = ("Norwick", "Calder", "Ava Lind", "Teo Brandt", "Marlow")
_NUMBERS = (14, 6, 31, 9, 22, 3, 17, 40, 8, 11, 27, 5)
_A_SENTENCE = 3


class Labeller:
    """Reads a line without examples from its own domain, and questions each answer."""

    def __init__(self, job: Job, pack: Pack, file: PackFile, things: Mapping[str, str]) -> None:
        self._job, self._pack, self._specs, self._things = job, pack, file.events, things
        self._one_a_line = file.split == "item"

    async def label(self, line: Line, text: Text) -> Example:
        """An event with cues is asked for by itself; the others together, and then confirmed."""
        able = [
            event_type
            for event_type in self._pack.events
            if event_type.asked and may_tell(self._specs[kind_of(event_type)], line.text)
        ]
        cued = [event_type for event_type in able if self._specs[kind_of(event_type)].cues]
        events = []
        for event_type in cued:
            events += await self._find([event_type], line, text)
        if others := [event_type for event_type in able if event_type not in cued]:
            found = await self._find(others, line, text)
            if self._one_a_line:
                events += found[:1]
            else:
                events += [event for event in found if await self._reports(line, event.kind)]
        return Example(text=line.text, events=await confirm_events(self._job, events))

    async def _find(self, types: Sequence[type[Event]], line: Line, text: Text) -> list[Event]:
        offered = "; ".join(map(_signature, types))
        grammar = line_grammar(self._pack.model_copy(update={"events": types}), line, text)
        request = LABEL.request(f"Events: {offered}\nLine: {line.text}", grammar, 400)
        events = await self._job.ask(request, partial(_events, types, line))
        vet = self._pack.vet
        vetted = (vet(event, line) if vet else event for event in events)
        return list(dict.fromkeys(filter(None, vetted)))

    async def _reports(self, line: Line, kind: str) -> bool:
        return kind not in self._things or await reports(self._job, line, self._things[kind])


def without_value(examples: Sequence[Example], file: PackFile) -> Iterator[Example]:
    """For each noun that may be unknown, two examples from which it has been taken out."""
    for kind, spec in file.events.items():
        for name in (n for n, f in spec.fields.items() if f.unknown and f.type == "noun"):
            alone = [
                (e.text, e.events[0]) for e in examples if [v.kind for v in e.events] == [kind]
            ]
            lacking = (
                Example(
                    text=text.replace(value, " "), events=[event.model_copy(update={name: None})]
                )
                for text, event in alone
                if text.count(value := f" {getattr(event, name)} ") == 1
            )
            yield from islice(lacking, 2)


def with_openings(examples: Sequence[Example]) -> Iterator[Example]:
    """For each kind of item, one that opens its line as another example does.

    Else a kind that the sample has only after "and" is missed where it comes first.
    """
    cut = [
        (example.text[:at], example.text[at:], example.events)
        for example in examples
        if example.events and (at := first_count(example.text)) is not None
    ]
    opening = max((before for before, _, _ in cut), key=len, default="")
    last = {events[0].kind: (before, item, events) for before, item, events in cut}
    for before, item, events in last.values():
        if before != opening:
            yield Example(text=opening + item, events=events)


def of_stated_numbers(pack: Pack) -> Iterator[Example]:
    """Sentences made from the tables' headings, whose events are right by construction."""
    types = {kind_of(event_type): event_type for event_type in pack.events}
    numbers, names = cycle(_NUMBERS), cycle(_NAMES)

    def clause(subject: str, columns: Sequence[Column]) -> tuple[str, Event]:
        told = [(column, next(numbers)) for column in columns[:_A_SENTENCE]]
        listed = " and ".join(f"{number} {column.name.lower()}" for column, number in told)
        values = {str(column.value): number for column, number in told}
        event_type = types[columns[0].of[0]]
        subjects = dict.fromkeys(entity_fields(event_type), subject)
        return f"{subject} had {listed}", event_type.model_validate(subjects | values)

    for table in pack.tables:
        if columns := [column for column in table.columns if column.take == "stated"]:
            first, second = (clause(next(names), columns[::2]) for _ in range(2))
            text = f"The {table.key.lower()} {first[0]}, while {second[0]}."
            yield Example(text=text, events=[first[1], second[1]])
            text, event = clause("It", columns[1::2] or columns)
            yield Example(text=f"{text}.", events=[event])
    yield Example(text=f"{next(names)} is due back in two days.")


def _signature(event_type: type[Event]) -> str:
    fields = asked_fields(event_type)
    names = [name for name, field in fields.items() if field.is_required()]
    names += [f"{name}=..." for name, field in fields.items() if not field.is_required()]
    return f"{kind_of(event_type)}({', '.join(names)})"


def _events(types: Sequence[type[Event]], line: Line, reply: Reply) -> list[Event]:
    return parse_events(reply.text.strip() or NONE, types, line.index)
