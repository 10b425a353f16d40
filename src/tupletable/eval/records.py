"""What a system made of one document, and the file that keeps these between runs."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from tupletable.eval.data.load import read_text
from tupletable.schemas.errors import UsageError
from tupletable.schemas.trace import Usage

VERSION = 1
ORIGINAL = "original"
FILE = "records.jsonl"


class EventCounts(BaseModel):
    """Events found and wanted, and how many are in both."""

    matched: int
    predicted: int
    gold: int


class Record(BaseModel):
    """A prediction with its gold: all that scoring needs."""

    version: int = VERSION
    key: str = ""
    """A digest of the input and the settings. A new run skips the keys that it finds."""
    system: str
    perturbation: str = ORIGINAL
    overs: int | None = None
    """The length of a prefix. None for the whole document."""
    data: str = ""
    id: str
    consistent: bool = True
    gold: dict[str, list[dict[str, Any]]]
    tables: dict[str, list[dict[str, Any]]]
    status: str | None = None
    errors: list[str] = []
    unanswered: bool = False
    """A request got no reply, so a new run tries the document again."""
    usage: Usage | None = None
    """Calls and tokens, cached ones included, so that a rerun reports the same."""
    seconds: float = 0.0
    """The wall time since the document before. Only the sum over a batch means anything."""
    model_seconds: float | None = None
    """The time that its requests took, cached ones counting as when they were sent."""
    events: EventCounts | None = None
    judged: dict[str, float | None] = {}
    """Scores that took a model to compute."""
    store: str | None = None
    run: str | None = None
    """The run in `store` that holds the trace."""
    position: int = 0

    @property
    def document(self) -> tuple[str, str]:
        return self.data, self.id


class _Versioned(BaseModel):
    version: int


def read_records(folder: Path) -> list[Record]:
    """A folder's records, oldest first. A line that an interruption cut short is left out."""
    path = folder / FILE
    found = []
    for number, line in enumerate(read_text(path).split("\n")[:-1], 1):
        try:
            if _Versioned.model_validate_json(line).version > VERSION:
                raise UsageError(f"{path} was written by a newer tupletable: upgrade to read it")
            found.append(Record.model_validate_json(line))
        except ValidationError:
            raise UsageError(f"{path}, line {number}: not an evaluation record") from None
    return found


def open_records(folder: Path) -> list[Record]:
    """Make `folder` ready for `append_record`, and give the records that it has."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / FILE).open("ab+") as file:
            file.seek(0)
            complete = file.read().rfind(b"\n") + 1
            found = read_records(folder)
            file.truncate(complete)
    except OSError as error:
        raise UsageError(f"cannot write to {folder}: {error.strerror}") from None
    return found


def append_record(folder: Path, record: Record) -> None:
    """Keep one record."""
    with (folder / FILE).open("ab", buffering=0) as file:
        file.write(record.model_dump_json().encode() + b"\n")


def latest(records: Iterable[Record]) -> list[Record]:
    """The last record of each system, perturbation, prefix and document."""
    return list({(r.system, r.perturbation, r.overs, r.document): r for r in records}.values())
