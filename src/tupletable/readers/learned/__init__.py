"""Reads with a small trained network, which `tupletable distill` makes."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from tupletable.readers.agreement import same_events
from tupletable.readers.base import Chunk
from tupletable.runtime import Job
from tupletable.schemas.event import Reading
from tupletable.schemas.pack import Pack

if TYPE_CHECKING:
    from tupletable.readers.learned.classifier import Classifier, Opinion, Sitting

_OPINIONS = 6
_NEVER_RULED_OUT = 0.01

_sittings: "WeakKeyDictionary[Job, Sitting]" = WeakKeyDictionary()


async def read_learned(chunk: Chunk) -> list[Reading]:
    """The best reading of each line, but none for lines unlike those that it learnt from."""
    return [readings[0] for readings in _readings(chunk, 1)]


def plausible_readings(chunk: Chunk, floor: float) -> list[Reading]:
    """Every reading at least `floor` times as likely as its line's best, the likeliest first."""
    odds = [
        ((reading.confidence or 0) / (readings[0].confidence or 1), reading)
        for readings in _readings(chunk, _OPINIONS)
        for reading in readings
    ]
    return [reading for ratio, reading in sorted(odds, key=lambda o: -o[0]) if ratio >= floor]


def weighed(chunk: Chunk, guess: Reading, other: Reading) -> Reading:
    """The likelier of an unsure reading and a small model's, when both readers have their say.

    On the lines that the network doubts, such a model errs as often as the network does.
    """
    if other.confidence is None:
        return other
    (readings,) = _readings(replace(chunk, todo=[guess.line]), _OPINIONS)
    alike = [r for r in readings if same_events(r.events, other.events, spotted=True)]
    if readings[0] in alike:
        return guess.model_copy(update={"sure": True})
    support = max([_NEVER_RULED_OUT, *(reading.confidence or 0 for reading in alike)])
    wins = support * other.confidence > (guess.confidence or 0) * (1 - other.confidence)
    return other if wins else guess


def open_reader(folder: Path, pack: Pack) -> "Classifier":
    """Load the reader in a folder."""
    from tupletable.readers.learned.classifier import Classifier
    from tupletable.readers.learned.folder import load

    return Classifier(*load(folder), pack)


def _readings(chunk: Chunk, most: int) -> list[list[Reading]]:
    job, pack = chunk.job, chunk.pack
    folder = job.options.learned or pack.learned
    if folder is None:
        return []
    reader = job.runtime.once(("learned", id(pack)), lambda: open_reader(folder, pack))
    if job not in _sittings:
        _sittings[job] = reader.sit(chunk.text)
    sitting, manifest = _sittings[job], reader.manifest
    todo = [
        index for index in chunk.todo if sitting.familiar[index] and not sitting.lines[index].cut
    ]

    def reading(line: int, opinion: "Opinion") -> Reading:
        events, chance = opinion.events, opinion.probability
        sure = chance >= manifest.sure_above
        return Reading(line=line, events=events, reader="learned", confidence=chance, sure=sure)

    found = []
    for scored in reader.score(sitting, todo):
        opinions = list(islice(reader.opinions(scored), most))
        if opinions[0].probability:
            found.append([reading(scored.index, opinion) for opinion in opinions])
    return found
