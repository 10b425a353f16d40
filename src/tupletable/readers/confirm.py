"""Asks the model about one value or one thing by itself, where it judges better.

A value such as "large thin" for a size is cut down to "large", and "thin" is no size at all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from types import NoneType
from typing import get_args

from tupletable.readers.lesson import Lesson
from tupletable.runtime import Job
from tupletable.schemas.errors import ModelError
from tupletable.schemas.event import Event, Reading
from tupletable.schemas.text import Line
from tupletable.wording import noun_phrases

_NOTHING = "none"
_QUESTION = "Category: {}\nPhrase: {}"
_LESSON = Lesson(
    "You are given a phrase and a category. Copy the part of the phrase that belongs to the"
    f" category, or answer {_NOTHING} if no part does.",
    (
        (_QUESTION.format("colour of shirt", "dark blue cotton"), "dark blue"),
        (_QUESTION.format("colour of shirt", "long sleeve"), _NOTHING),
        (_QUESTION.format("fruit", "big ripe granny smiths"), "granny smiths"),
        (_QUESTION.format("fruit", "basket"), _NOTHING),
        (_QUESTION.format("material of table", "oak"), "oak"),
        (_QUESTION.format("doctor", "Leeds"), _NOTHING),
        (_QUESTION.format("bird", "young barn owl"), "barn owl"),
        (_QUESTION.format("class of ticket", "sea view"), _NOTHING),
        (_QUESTION.format("class of ticket", "premium economy"), "premium economy"),
    ),
)

VERIFY = Lesson(
    "Say whether the line reports the thing named. Answer yes or no.",
    (
        ("Line: 10:05 van V2 refuelled at depot 3\nDoes it report: breakdown?", "no"),
        ("Line: 11:30 van V9 engine dead, towed\nDoes it report: breakdown?", "yes"),
        ("Line: and two red fedoras\nDoes it report: hat?", "yes"),
        ("Line: lift B alarm raised\nDoes it report: alarm cleared?", "no"),
    ),
)


@dataclass(frozen=True)
class Confirmed:
    """Marks a text field whose values must belong to a `category`, such as "size of pizza"."""

    category: str


async def confirm(job: Job, readings: Sequence[Reading]) -> list[Reading]:
    """The readings, with each marked value cut down to the part that belongs to its category."""
    confirmed = []
    for reading in readings:
        if any(_categories(type(event)) for event in reading.events):
            try:
                events = await confirm_events(job, reading.events)
                reading = reading.model_copy(update={"events": events})
            except ModelError as error:
                reading = reading.model_copy(update={"error": str(error)})
        confirmed.append(reading)
    return confirmed


async def confirm_events(job: Job, events: Sequence[Event]) -> list[Event]:
    """An event whose value is refused goes, unless it is its kind's only one and may lack it."""
    judged = []
    for event in events:
        parts = {
            name: await part_of(job, value, category)
            for name, category in _categories(type(event)).items()
            if (value := getattr(event, name))
        }
        judged.append((event.model_copy(update=parts), [n for n in parts if parts[n] is None]))
    told = {event.kind for event, refused in judged if not refused}
    kept = []
    for event, refused in judged:
        if not refused or (event.kind not in told and _may_lack(event, refused)):
            kept.append(event)
            told.add(event.kind)
    return kept


async def part_of(job: Job, value: str, category: str) -> str | None:
    """The part of `value` that belongs to `category`."""
    options = [value, *noun_phrases(value), _NOTHING]
    part = await _LESSON.choose(job, _QUESTION.format(category, value), options)
    return None if part == _NOTHING else part


async def reports(job: Job, line: Line, thing: str) -> bool:
    """The model's answer when it is asked about this one thing."""
    question = f"Line: {line.text}\nDoes it report: {thing}?"
    return await VERIFY.choose(job, question, ["yes", "no"]) == "yes"


def _may_lack(event: Event, fields: Sequence[str]) -> bool:
    types = type(event).model_fields
    return all(NoneType in get_args(types[name].annotation) for name in fields)


@cache
def _categories(event_type: type[Event]) -> dict[str, str]:
    return {
        name: mark.category
        for name, field in event_type.model_fields.items()
        for mark in field.metadata
        if isinstance(mark, Confirmed)
    }
