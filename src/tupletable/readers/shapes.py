"""Reuses the model's reading of a line for lines that differ only in names and numbers."""

import asyncio
import hashlib
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pydantic import ValidationError

from tupletable.readers import prompt
from tupletable.readers.base import Chunk, vetted
from tupletable.readers.confirm import confirm
from tupletable.readers.masking import Masked, Masker
from tupletable.readers.model import read_model
from tupletable.readers.template import Template
from tupletable.schemas.event import Reading, asked_fields, entity_fields, kind_of

AUDIT = 50
"""One line in this many goes to the model although its shape is known."""
_CATEGORIES = 8
_VERSION = 3


class _Memory:
    """What a batch has learnt of one pack's lines. Templates also live in the store."""

    def __init__(self, chunk: Chunk) -> None:
        self.pack = chunk.pack
        self.masker = Masker(prompt.rules(chunk.pack))
        self.names: set[str] = set()
        self.learning = asyncio.Lock()
        self._store = chunk.job.runtime.store
        self._templates: dict[tuple[str, ...], Template] = {}
        prefix = prompt.prefix(chunk.pack, numbered=False)
        rules = chunk.pack.declared and chunk.pack.declared.events
        self._scope = repr(
            (_VERSION, chunk.job.model_name, chunk.job.profile.endpoint, prefix, rules)
        )

    def template(self, line: Masked) -> Template:
        if line.shape not in self._templates:
            if len(self._templates) > 20_000:
                self._templates.clear()
            stored = self._store.get("shapes", self._key(line))
            self._templates[line.shape] = Template.model_validate_json(stored or "{}")
        return self._templates[line.shape]

    def learn(self, line: Masked, reading: Reading) -> None:
        fields = [
            event.model_dump(mode="json", include={"kind", *asked_fields(type(event))})
            for event in reading.events
        ]
        for event in reading.events:
            self.names.update(getattr(event, name) for name in entity_fields(type(event)))
        template = self.template(line)
        template.learn(line.values, fields)
        self._store.put("shapes", self._key(line), template.model_dump_json())

    def _key(self, line: Masked) -> str:
        return hashlib.sha256(repr((self._scope, line.shape)).encode()).hexdigest()


async def read_shapes(chunk: Chunk) -> list[Reading]:
    """Have the model read a few lines of each shape, and derive the rest."""
    if chunk.pack.context:
        return []
    memory = chunk.job.runtime.once(("shapes", id(chunk.pack)), lambda: _Memory(chunk))
    texts = [chunk.text.lines[index].text for index in chunk.todo]
    lines = dict(zip(chunk.todo, memory.masker.mask(texts), strict=True))
    read: dict[int, Reading] = {}

    async def ask(todo: Sequence[int]) -> None:
        found = await read_model(replace(chunk, todo=sorted(todo)))
        for reading in sorted(found, key=lambda reading: reading.line):
            read[reading.line] = reading
            line = lines.pop(reading.line)
            if not reading.error:
                memory.learn(line, reading)
                if memory.template(line).dropped and line != line.with_words():
                    memory.learn(line.with_words(), reading)

    audited = False
    while True:
        reused, lone, probes = _settle(chunk, memory, lines)
        if probes:
            # One chunk at a time, or each document of a batch would ask about the same shapes.
            async with memory.learning:
                _, _, probes = _settle(chunk, memory, lines)
                await ask(probes)
            if probes and all(read[index].error for index in probes):
                return list(read.values())
        elif lone:
            await ask(lone)
        elif not audited:
            audited = True
            await ask([i for i in reused if _audit(memory, lines[i], chunk.text.lines[i].text)])
        else:
            return [*read.values(), *await confirm(chunk.job, list(reused.values()))]


def _settle(
    chunk: Chunk, memory: _Memory, lines: dict[int, Masked]
) -> tuple[dict[int, Reading], list[int], list[int]]:
    """The readings that follow from known shapes; the lines that only the model can read;
    and a line of each shape that may yet be learnt."""
    groups = defaultdict(list)
    for index, line in lines.items():
        if memory.template(line).dropped:
            lines[index] = line = line.with_words()
        groups[line.shape].append(index)
    reused: dict[int, Reading] = {}
    lone: list[int] = []
    probes: list[int] = []
    for group in groups.values():
        template = memory.template(lines[group[0]])
        columns = zip(*(lines[index].values for index in group), strict=True)
        few = min(_CATEGORIES, len(group) // 3)
        categories = {at for at, column in enumerate(columns) if len(set(column)) <= few}
        unknown = []
        for index in group:
            if reading := _derive(chunk, index, template, lines[index], categories, memory.names):
                reused[index] = reading
            else:
                unknown.append(index)
        if template.dropped or len(unknown) == 1:
            lone += unknown
        else:
            probes += unknown[:1]
    return reused, lone, probes


def _derive(
    chunk: Chunk,
    index: int,
    template: Template,
    line: Masked,
    categories: set[int],
    names: set[str],
) -> Reading | None:
    fields = template.predict(line, categories, names)
    if fields is None:
        return None
    types = {kind_of(event_type): event_type for event_type in chunk.pack.events}
    try:
        events = [types[values["kind"]](**values, line=index) for values in fields]
    except ValidationError:
        return None
    text = chunk.text.lines[index].text
    named = (getattr(event, name) for event in events for name in entity_fields(type(event)))
    # A name that the line does not hold came from its neighbours.
    if all(name is None or name in text for name in named):
        return Reading(line=index, events=vetted(events, chunk), reader="shapes")
    return None


def _audit(memory: _Memory, line: Masked, text: str) -> bool:
    fresh = memory.template(line).recall(line.values) is None
    return fresh and zlib.crc32(text.encode()) % AUDIT == 0
