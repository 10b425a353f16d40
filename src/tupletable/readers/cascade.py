"""The cheapest reader that is sure wins."""

from dataclasses import replace

from tupletable.readers.base import Chunk, Reader
from tupletable.readers.corrections import read_corrections
from tupletable.readers.learned import read_learned, weighed
from tupletable.readers.model import read_model
from tupletable.readers.patterns import read_patterns
from tupletable.readers.shapes import read_shapes
from tupletable.runtime import Job
from tupletable.schemas.event import Reading
from tupletable.schemas.pack import Pack

# Cheapest first. `shapes` comes after `learned` because it calls the model.
_READERS: dict[str, Reader] = {
    "user": read_corrections,
    "patterns": read_patterns,
    "learned": read_learned,
    "shapes": read_shapes,
    "model": read_model,
}


def reader_names(job: Job, pack: Pack) -> list[str]:
    """The readers that were chosen and can run, cheapest first."""
    able = {
        "patterns": pack.patterns,
        "learned": job.options.learned or pack.learned,
        "shapes": job.has_model,
        "model": job.has_model,
    }
    chosen = job.options.readers or able
    return ["user", *(name for name in able if able[name] and name in chosen)]


async def read_chunk(chunk: Chunk) -> dict[int, Reading]:
    """A reading for every line of the chunk, if only a failure."""
    readings: dict[int, Reading] = {}
    todo = chunk.todo
    for name in reader_names(chunk.job, chunk.pack):
        if not todo:
            break
        with chunk.job.tracer.span("reader", name, lines=len(todo)) as span:
            for reading in await _READERS[name](replace(chunk, todo=todo)):
                guess = readings.get(reading.line)
                readings[reading.line] = _settled(chunk, guess, reading) if guess else reading
            todo = [i for i in todo if i not in readings or not readings[i].sure]
            span.data["passed_on"] = len(todo)
    why = "no reader recognised the text"
    if "model" not in reader_names(chunk.job, chunk.pack):
        why += ", and no language model was allowed to read it"
    for index in todo:
        readings.setdefault(index, Reading(line=index, reader="none", error=why))
    return readings


def _settled(chunk: Chunk, guess: Reading, later: Reading) -> Reading:
    """What stands of an unsure reading and a later reader's."""
    if later.error:
        return guess.model_copy(update={"error": later.error})
    if guess.reader == "learned" and chunk.job.profile.grammar:
        return weighed(chunk, guess, later)
    return later
