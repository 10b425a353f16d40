"""The last step: the reader tries the plan on lines that it was not taught with."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tupletable.names import fold
from tupletable.planning.sample import Sample
from tupletable.readers.base import Chunk
from tupletable.readers.confirm import reports
from tupletable.readers.model import read_model
from tupletable.readers.notation import write_events
from tupletable.runtime import Job
from tupletable.schemas.event import Event
from tupletable.schemas.pack import Pack
from tupletable.schemas.text import Text

_FEWEST_FAULTS = 2
_COMMON_SHAPES = 12
_DISPUTED = 0.25


class Unplannable(Exception):
    """The model has no plan whose tables could be trusted."""


class NothingFound(Unplannable):
    """The plan may be sound, but this sample cannot show it."""

    def __init__(self) -> None:
        super().__init__("nothing that the request asks for was found in the text")


async def try_out(
    job: Job, pack: Pack, text: Text, expected: Mapping[int, Sequence[Event] | None]
) -> list[Event]:
    """The events read in the lines of `expected`, which holds a second opinion where there is one.

    Raises `Unplannable` when half of the lines that tell anything fail, or are read differently.
    """
    readings = await read_model(Chunk(job, pack, text, sorted(expected)))
    faults, telling = [], 0
    for reading in readings:
        other, where = expected[reading.line], text.where([reading.line])
        telling += bool(reading.events or other or reading.error)
        if reading.error:
            faults.append(f"{where}: {reading.error}")
        elif other is not None and _told(other) != _told(reading.events):
            faults.append(f"{where} as {write_events(other)} and as {write_events(reading.events)}")
    if len(faults) >= max(_FEWEST_FAULTS, telling / 2):
        raise Unplannable(
            f"the model read {len(faults)} of {len(readings)} trial lines unreliably,"
            f" such as {faults[0]}"
        )
    return [event for reading in readings for event in reading.events]


async def cross_examine(job: Job, pack: Pack, sample: Sample, things: Mapping[str, str]) -> None:
    """Raises `Unplannable` unless the model knows which of a log's wordings tell each thing.

    It is for things that the text has other words for. A misread wording is wrong in all its
    lines, so each common one is both read and asked about, and the two answers must agree.
    """
    shapes = {group[0].index: group for group in sample.shapes[:_COMMON_SHAPES]}
    chunk = Chunk(job, pack, sample.text, sorted(shapes))
    readings = await read_model(chunk) if things else []
    for kind, thing in things.items():
        agreed, disputed = 0, []
        for reading in readings:
            lines = shapes[reading.line]
            read = any(event.kind == kind for event in reading.events)
            if read != await reports(job, lines[0], thing):
                disputed.append(lines)
            elif read:
                agreed += len(lines)
        if sum(map(len, disputed)) > _DISPUTED * agreed:
            where = sample.text.where([max(disputed, key=len)[0].index])
            raise Unplannable(f"the model cannot tell whether lines like {where} count as {thing}")


def _told(events: Sequence[Event]) -> Counter[str]:
    return Counter(fold(write_events([event])) for event in events)
