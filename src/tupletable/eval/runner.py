"""Runs an experiment, keeping each record as it comes so that a new run carries on."""

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from tupletable.eval.estimate import estimate_tokens
from tupletable.eval.experiment import Experiment, System
from tupletable.eval.judging import Judges
from tupletable.eval.metrics.events import count_events
from tupletable.eval.records import Record, append_record, latest, open_records
from tupletable.eval.scoring import require_gold
from tupletable.eval.trials import Trial, make_trials, task_of
from tupletable.extractor import Extractor
from tupletable.preflight import parse_options
from tupletable.schemas.errors import UsageError
from tupletable.schemas.result import Result
from tupletable.schemas.text import Document
from tupletable.schemas.trace import Usage

# Options that cannot change a result.
_INERT = {"store", "scheduler", "concurrency", "max_calls", "max_cost", "price", "otel"}


@dataclass
class _Batch:
    """The trials that one `Extractor` takes as one stored run, by their keys."""

    system: System
    options: dict[str, Any]
    trials: dict[str, Trial]


class Runner:
    """One experiment. Making it checks the settings and finds what is already done."""

    def __init__(self, experiment: Experiment, *, dry: bool = False) -> None:
        self.experiment = experiment
        self._batches: list[_Batch] = []
        self._spent = {"max_calls": 0.0, "max_cost": 0.0}
        self._judges = Judges(experiment)
        systems = experiment.systems()
        if not (trials := make_trials(experiment, dry=dry)):
            raise UsageError("no document is left after selection")
        require_gold(experiment.metrics, [trial.sample for trial in trials])
        for system in systems:
            self._add_batches(system, trials)
        stored = [] if dry and not experiment.out.exists() else open_records(experiment.out)
        self._stored = {record.key: record for record in latest(stored)}
        self.total = sum(len(batch.trials) for batch in self._batches)

    def estimate(self) -> tuple[int, int, int]:
        """How many extractions are left, and about how many tokens they take in and out."""
        tokens = [
            estimate_tokens(batch.system, trial.sample.text)
            for batch in self._batches
            for trial in self._pending(batch).values()
        ]
        return len(tokens), sum(read for read, _ in tokens), sum(written for _, written in tokens)

    def run(self) -> Iterator[Record]:
        """The record of every trial with every system, new or stored."""
        for batch in self._batches:
            with closing(self._extract(batch, self._pending(batch))) as extracted:
                for key, trial in batch.trials.items():
                    if not self._is_done(key):
                        self._keep(next(extracted))
                    self._keep(self._judges.judged(self._stored[key], trial.sample))
                    yield self._stored[key]
                next(extracted, None)

    def _keep(self, record: Record) -> None:
        if record is not self._stored.get(record.key):
            append_record(self.experiment.out, record)
            self._stored[record.key] = record

    def _add_batches(self, system: System, trials: list[Trial]) -> None:
        grouped: dict[tuple[Any, ...], list[Trial]] = defaultdict(list)
        for trial in trials:
            grouped[
                *task_of(trial.sample, self.experiment), trial.perturbation, trial.overs
            ].append(trial)
        for (pack, ask, *_), members in grouped.items():
            options = {**system.options, "pack": pack, "ask": ask}
            _refuse_own_gold(system, pack, members)
            settings = _fingerprint(options)
            keyed = {_key(system, settings, trial): trial for trial in members}
            if not self._batches or self._batches[-1].system is not system:
                Extractor(**options)  # refuses bad options before anything is spent
            self._batches.append(_Batch(system, options, keyed))

    def _is_done(self, key: str) -> bool:
        record = self._stored.get(key)
        return not (self.experiment.fresh or record is None or record.unanswered)

    def _pending(self, batch: _Batch) -> dict[str, Trial]:
        return {key: trial for key, trial in batch.trials.items() if not self._is_done(key)}

    def _extract(self, batch: _Batch, trials: dict[str, Trial]) -> Generator[Record, None, None]:
        if not trials:
            return
        given = parse_options(batch.options)
        left: dict[str, Any] = {
            limit: max(0, allowed - spent)
            for limit, spent in self._spent.items()
            if (allowed := getattr(given, limit)) is not None
        }
        extractor = Extractor(**batch.options | left)
        store = extractor.store.folder and str(extractor.store.folder.resolve())
        documents = (Document(id=t.sample.id, text=t.sample.text) for t in trials.values())
        started = time.perf_counter()
        for (key, trial), result in zip(
            trials.items(), extractor.extract_many(documents), strict=True
        ):
            self._spent["max_calls"] += result.usage.calls
            self._spent["max_cost"] += result.usage.cost or 0
            extra = {"key": key, "store": store, "seconds": time.perf_counter() - started}
            yield _record(batch.system, trial, result).model_copy(update=extra)
            started = time.perf_counter()


def _refuse_own_gold(system: System, pack: str | None, trials: list[Trial]) -> None:
    readers = system.options.get("readers") or ["patterns"]
    if pack and system.options["method"] == "checked" and "patterns" in readers:
        for trial in trials:
            if trial.sample.derived_by == pack:
                raise UsageError(
                    f"the gold of '{trial.sample.id}' came from the {pack} pack's patterns and"
                    " cannot score them: leave `patterns` out of --readers"
                )


def _fingerprint(options: dict[str, Any]) -> str:
    """The settings that can change a result, with the content of the files that they name."""
    settings = {n: getattr(v, "name", v) if n == "model" else v for n, v in options.items()}
    for name in ("pack", "prompts", "learned"):
        if options.get(name) and (path := Path(options[name])).exists():
            files = [file for file in (path, *sorted(path.glob("*"))) if file.is_file()]
            settings[name] = [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
    kept = {name: value for name, value in settings.items() if name not in _INERT}
    return json.dumps([version("tupletable"), kept], sort_keys=True, default=str)


def _key(system: System, settings: str, trial: Trial) -> str:
    sample = trial.sample
    place = system.name, trial.data, trial.perturbation, trial.overs, sample.id
    content = settings, place, sample.text, sample.tables, sample.consistent
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def _record(system: System, trial: Trial, result: Result) -> Record:
    calls = [span for span in result.trace if span.kind == "call"]
    times = [span.data.get("first_took", span.seconds) for span in calls]
    return Record(
        system=system.name,
        perturbation=trial.perturbation,
        overs=trial.overs,
        data=trial.data,
        id=trial.sample.id,
        consistent=trial.sample.consistent,
        gold=trial.sample.tables,
        tables=to_jsonable_python({name: sheet.rows for name, sheet in result.sheets.items()}),
        status=result.status,
        errors=result.errors,
        unanswered=bool(result.errors) and any("reply" not in span.data for span in calls),
        usage=Usage(
            calls=result.usage.calls + result.usage.cached_calls,
            cached_calls=result.usage.cached_calls,
            input_tokens=sum(span.data.get("input_tokens", 0) for span in calls),
            output_tokens=sum(span.data.get("output_tokens", 0) for span in calls),
            cost=result.usage.cost,
        ),
        model_seconds=None if None in times else sum(times),
        events=count_events(trial.sample, result)
        if system.options["method"] == "checked"
        else None,
        run=result.run,
        position=result.position,
    )
