"""Every score of one record."""

from collections.abc import Collection
from dataclasses import dataclass

from tupletable.eval.data.sample import Sample
from tupletable.eval.metrics.cells import Comparison, compare
from tupletable.eval.metrics.cmt import cmt, is_cricket
from tupletable.eval.metrics.livesum import is_football, livesum
from tupletable.eval.metrics.struc import is_struc_bench, struc
from tupletable.eval.records import Record
from tupletable.schemas.errors import UsageError

Scores = dict[str, tuple[float, float]]
"""By measure, a document's value and its weight in the mean."""


@dataclass(frozen=True)
class Scored:
    """A record, its cells and its scores."""

    record: Record
    comparison: Comparison
    failed: bool
    scores: Scores


def require_gold(metrics: Collection[str], samples: list[Sample]) -> None:
    """Refuse a benchmark's metric where no document has that benchmark's tables."""
    for metric, fits, needed in (
        ("livesum", is_football, "a table `teams` with LiveSum's headings"),
        ("cmt", is_cricket, "the tables `batsman` and `bowler`"),
    ):
        if metric in metrics and not any(fits(sample.tables) for sample in samples):
            raise UsageError(f"the metric '{metric}' needs gold with {needed}")


def score(record: Record, metrics: Collection[str] = ()) -> Scored:
    """Our own scores, each paper's whose tables the gold has, and those in `metrics`."""
    gold, tables = record.gold, record.tables
    comparison = compare(gold, tables)
    values = {name: value for name, value in record.judged.items() if value is not None}
    failed = _failed(record, comparison)
    values["failure_rate"] = 100.0 * failed
    if record.judged:
        values["unjudged_rate"] = 100.0 * (None in record.judged.values())
    if is_football(gold):
        values |= livesum(comparison)
    if is_cricket(gold):
        values |= cmt(comparison, gold, tables)
    if gold and (is_struc_bench(gold) or "struc" in metrics):
        values |= struc(gold, tables)
    scores = {name: (value, 1.0) for name, value in (values | _costs(record)).items()}
    return Scored(record, comparison, failed, _ours(record, comparison) | scores)


def _failed(record: Record, comparison: Comparison) -> bool:
    """Whether some gold table has no usable cell in the output."""
    cells = comparison.gold_cells
    if not cells:
        return not record.gold and not any(record.tables.values())
    return {cell.table for cell in cells} != {cell.table for cell in comparison.cells if cell.place}


def _ours(record: Record, comparison: Comparison) -> Scores:
    shares: dict[str, tuple[int, int]] = {}
    if record.gold:
        wrong = {cell.table for cell in comparison.wrong}
        shares["cells_right"] = comparison.right, comparison.total
        shares["tables_right"] = len(record.gold) - len(wrong), len(record.gold)
        shares["documents_right"] = not wrong, 1
        if record.status:
            shares["wrong_while_ok"] = bool(wrong) and record.status == "ok", 1
    if record.status:
        shares["ok"] = record.status == "ok", 1
    if events := record.events:
        shares["event_precision"] = events.matched, events.predicted
        shares["event_recall"] = events.matched, events.gold
    return {name: (100 * part / whole, whole) for name, (part, whole) in shares.items() if whole}


def _costs(record: Record) -> dict[str, float]:
    if not (usage := record.usage):
        return {}
    costs: dict[str, float] = usage.model_dump(include={"calls", "input_tokens", "output_tokens"})
    if record.model_seconds:
        costs["model_seconds"] = record.model_seconds
    if record.seconds and not usage.cached_calls:
        costs["seconds"] = record.seconds
    return costs
