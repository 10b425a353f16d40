"""Reads with the language model."""

import asyncio
import math
import re
from collections.abc import Iterator, Sequence

from tupletable.names import fold
from tupletable.readers import prompt
from tupletable.readers.base import Chunk, vetted
from tupletable.readers.confirm import confirm, part_of, reports
from tupletable.readers.grammar import line_grammar, offered_types
from tupletable.readers.notation import NONE, scan_events, topics
from tupletable.schemas.errors import ModelError, PromptTooLong, ReplyCut
from tupletable.schemas.event import Event, Reading, entity_fields, kind_of
from tupletable.schemas.model import Reply, Request
from tupletable.schemas.pack import Pack
from tupletable.schemas.text import Text
from tupletable.wording import has_phrase, singular

_ANSWER = re.compile(r"^[ \t*-]*+(\d{1,6})[ \t]*+[:.)][ \t]*+(.*)", re.MULTILINE)
_TOKENS_A_LINE = 120
_SPARE_TOKENS = 300
_VOTING_TEMPERATURE = 0.7
# A grammar makes a model finish an event that it only half meant.
_LEAST_FOR_A_FURTHER_EVENT = 0.5
_SECOND_LOOK = 0.1
_SURELY_NOTHING = 0.95


async def read_model(chunk: Chunk) -> list[Reading]:
    """A reading or a failure for each line."""
    size = _size(chunk)
    groups = _groups(chunk, size)
    readings: list[Reading] = []

    async def work() -> None:
        for group in groups:
            readings.extend(await _read(chunk, group, numbered=size > 1))

    workers = chunk.job.concurrency
    tasks = [asyncio.ensure_future(work()) for _ in range(min(workers, len(chunk.todo)))]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
    return await confirm(chunk.job, [await _overlooked(chunk, found) for found in readings])


async def _overlooked(chunk: Chunk, reading: Reading) -> Reading:
    """For a promising line without events, the first kind that it names or is said to report."""
    job, pack, line = chunk.job, chunk.pack, chunk.text.lines[reading.line]
    thing = pack.promising(line) if _constrained(chunk) and pack.promising else None
    settled = reading.events or reading.error or (reading.confidence or 0) > _SURELY_NOTHING
    if settled or not thing:
        return reading
    offered = offered_types(pack, line)
    named = [t for t in offered if any(has_phrase(line.text, noun) for noun in _nouns(pack, t))]
    for event_type in named or offered:
        kind = kind_of(event_type).replace("_", " ")
        try:
            told = named or await reports(job, line, kind) or await part_of(job, thing, kind)
        except ModelError as error:
            return reading.model_copy(update={"error": str(error)})
        if told:
            only = pack.model_copy(update={"events": [event_type]})
            grammar = line_grammar(only, line, chunk.text, NONE)
            return (await _read(chunk, [line.index], numbered=False, grammar=grammar))[0]
    return reading


def _nouns(pack: Pack, event_type: type[Event]) -> list[str]:
    """A kind's name, and what the examples call it: "hat", "fedora"."""
    kind = kind_of(event_type)
    values = (getattr(e, kind, None) for one in pack.examples for e in one.events if e.kind == kind)
    return [kind.replace("_", " "), *(singular(v) for v in values if isinstance(v, str))]


def _groups(chunk: Chunk, size: int) -> Iterator[Sequence[int]]:
    """The lines of each request.

    A short last group is remembered, so that it is cut the same way, and found
    in the cache, after more text has been appended.
    """
    store, at = chunk.job.runtime.store, 0
    while at < len(chunk.todo):
        group = chunk.todo[at : at + size]
        if size > 1 and not chunk.reason:
            first = chunk.text.lines[group[0]]
            key = repr((chunk.text.document.id, size, first.index, first.text))
            if known := store.get("groups", key):
                group = group[: int(known)]
            elif len(group) < size:
                store.put("groups", key, str(len(group)))
        at += len(group)
        yield group


async def _read(
    chunk: Chunk, group: Sequence[int], *, numbered: bool, grammar: str | None = None
) -> list[Reading]:
    """`grammar` narrows the choice, for a second look at one line."""
    job, pack, lines = chunk.job, chunk.pack, chunk.text.lines
    prefix = job.runtime.once(
        ("prefix", id(pack), numbered), lambda: (pack, prompt.prefix(pack, numbered=numbered))
    )[1]
    first_look = grammar is None
    if first_look and job.profile.grammar and not numbered:
        grammar = line_grammar(pack, lines[group[0]], chunk.text)
    request = Request(
        messages=[*prefix, prompt.question(chunk, group, numbered=numbered)],
        max_tokens=_SPARE_TOKENS + sum(_TOKENS_A_LINE + len(lines[i].text) // 2 for i in group),
        temperature=_VOTING_TEMPERATURE if chunk.sample > 1 else 0.0,
        sample=chunk.sample,
        grammar=grammar,
        logprobs=True,
        keep_prefix=pack.declared is None,  # A planned pack's examples are the user's lines.
    )
    try:
        readings, reply = await job.ask(request, lambda r: (_parse(chunk, group, numbered, r), r))
    except ModelError as error:
        if len(group) == 1 or not isinstance(error, ReplyCut | PromptTooLong):
            return [Reading(line=index, reader="model", error=str(error)) for index in group]
        readings, parts = [], [group[: len(group) // 2], group[len(group) // 2 :]]
    else:
        if first_look and not chunk.reason and readings[0].events and _forced(chunk, reply):
            readings.append(await runner_up(chunk, readings[0]))
            return [max(readings, key=lambda reading: reading.confidence or 0)]
        parts = [sorted(set(group) - {reading.line for reading in readings})]
    for part in filter(None, parts):
        readings += await _read(chunk, part, numbered=numbered)
    return readings


def chooses_kinds(chunk: Chunk) -> bool:
    """Whether the model reads under a grammar, from which one of several kinds can be taken out."""
    return _constrained(chunk) and len(chunk.pack.asked_types) > 1


async def runner_up(chunk: Chunk, reading: Reading) -> Reading:
    """The model's reading of a line when it may not begin as `reading` does."""
    without = reading.events[0].kind if reading.events else NONE
    grammar = line_grammar(chunk.pack, chunk.text.lines[reading.line], chunk.text, without)
    return (await _read(chunk, [reading.line], numbered=False, grammar=grammar))[0]


def _forced(chunk: Chunk, reply: Reply) -> bool:
    """Whether the grammar may have pushed the model from its first token into the wrong kind."""
    chance = _probability(reply, 0, reply.text.index("("))
    return chance is not None and chance < _SECOND_LOOK and chooses_kinds(chunk)


def _constrained(chunk: Chunk) -> bool:
    """Whether the model reads a line at a time under a grammar."""
    return chunk.job.profile.grammar and _size(chunk) == 1


def _size(chunk: Chunk) -> int:
    return chunk.job.options.chunk_lines or chunk.job.profile.chunk_lines


def _parse(chunk: Chunk, group: Sequence[int], numbered: bool, reply: Reply) -> list[Reading]:
    """The lines that were answered well. Raises `ValueError` when there is none."""
    answers: dict[int, list[tuple[int, int]]] = {}
    for match in _ANSWER.finditer(reply.text) if numbered else ():
        if 1 <= int(match[1]) <= len(group):
            answers.setdefault(group[int(match[1]) - 1], []).append(match.span(2))
    if len(group) == 1 and not answers:
        answers[group[0]] = [(0, len(reply.text))]
    readings, fault = [], ValueError("expected each line's number, a colon and its events")
    for index, spans in answers.items():
        try:
            readings.append(_reading(chunk, index, reply, spans))
        except ValueError as error:
            fault = error
    if not readings:
        raise fault
    return readings


def _reading(chunk: Chunk, index: int, reply: Reply, spans: Sequence[tuple[int, int]]) -> Reading:
    """One line's reading, from the parts of the reply that answer it."""
    events: list[Event] = []
    for start, end in spans:
        if reply.text[start:end].strip(" \n.").lower() in topics(chunk.pack):
            continue
        last = None
        for event, stop in scan_events(reply.text[start:end], chunk.pack.asked_types, index):
            if last is not None and _half_meant(chunk, reply, last):
                break
            events.append(event)
            last = start + stop
    events = vetted(events, chunk)
    for event in events:
        _require_in_text(event, chunk.text)
    confidence = _probability(reply, spans[0][0], spans[-1][1])
    return Reading(line=index, events=events, reader="model", confidence=confidence)


def _half_meant(chunk: Chunk, reply: Reply, start: int) -> bool:
    """Whether the model was unlikely to go on from `start` to the next event's kind."""
    chance = _probability(reply, start, reply.text.index("(", start))
    return chunk.job.profile.grammar and chance is not None and chance < _LEAST_FOR_A_FURTHER_EVENT


def _probability(reply: Reply, start: int, end: int) -> float | None:
    """The probability of the tokens that overlap `reply.text[start:end]`."""
    if not reply.logprobs:
        return None
    total, at = 0.0, 0
    for token, logprob in reply.logprobs:
        if at < end and at + len(token) > start:
            total += logprob
        at += len(token)
    return math.exp(total)


def _require_in_text(event: Event, text: Text) -> None:
    """Keep names from the examples, or invented ones, out of the result."""
    for field in entity_fields(type(event)):
        name = fold(getattr(event, field) or "")
        if name not in fold(text.lines[event.line].text) and name not in text.once(_folded):
            raise ValueError(f"'{getattr(event, field)}' does not occur in the text")


def _folded(text: Text) -> str:
    return fold(" ".join(line.text for line in text.lines))
