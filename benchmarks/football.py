"""Prints the football pack's figures: `python benchmarks/football.py DATA [SET...]`.

DATA is the evaluation data's folder. The voices in `training/football/test` need no such folder.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tupletable import Extractor
from tupletable.distill.lessons import from_files
from tupletable.eval.data.load import load_samples
from tupletable.eval.data.sample import Row, Sample, key_of
from tupletable.eval.metrics.align import align
from tupletable.eval.metrics.cells import compare
from tupletable.packs.football import pack
from tupletable.packs.football.events import OwnGoal
from tupletable.packs.football.tables import COUNTS, TEAMS

VOICES = Path(__file__).parents[1] / "training" / "football" / "test"
SETS = ["espn_opta", "livesum_sample", "goalcom_ucl", "euro2024_flashscore", "weltfussball_de"]


def voice(path: Path) -> Iterator[Sample]:
    """Each labelled match as one paragraph, with a table counted straight from its labels."""
    for lesson in from_files([path], pack):
        events = [event for told in lesson.events.values() for event in told]
        teams = list(dict.fromkeys(event.team for event in events if event.team))
        counts = {team: Counter[str]() for team in teams}
        scorer = None
        for event in filter(lambda event: event.team, events):
            counts[event.team].update(COUNTS.get(type(event), ()))
            if isinstance(event, OwnGoal):
                counts[teams[event.team == teams[0]]]["Goals"] += 1
            elif event.kind == "goal_overturned" and scorer and event.line - scorer.line < 6:
                counts[scorer.team].subtract(COUNTS[type(scorer)])
            scorer = event if event.kind == "goal" else scorer
        rows = [{"Team": t, **{c.name: counts[t][c.name] for c in TEAMS.columns}} for t in teams]
        text = " ".join(line.text for line in lesson.text.lines)
        yield Sample(id=lesson.text.document.id, text=text, tables={"teams": rows})


def name_the_other_team(sample: Sample, tables: dict[str, list[Row]]) -> None:
    """Where one of two teams has the gold's name, the other is the other, whatever it is called."""
    gold, rows = sample.tables["teams"], tables.get("teams", [])
    pairs = align([key_of(row) for row in gold], [key_of(row) for row in rows])
    if len(pairs) == 1 and len(gold) == len(rows) == 2:
        ((theirs, ours),) = pairs.items()
        rows[1 - ours]["Team"] = key_of(gold[1 - theirs])


def measure(name: str, samples: list[Sample], extractor: Extractor, show: bool) -> None:
    total: Counter[str] = Counter()
    start = time.perf_counter()
    for sample in samples:
        result = extractor.extract(sample.text)
        tables = {table: sheet.rows for table, sheet in result.sheets.items()}
        name_the_other_team(sample, tables)
        scored = compare(sample.tables, tables)
        teams = [cell for cell in scored.cells if cell.table == "teams"]
        players = [cell for cell in scored.cells if cell.table == "players"]
        wrong = [cell for cell in teams if not cell.right]
        spans = (span for span in result.trace if (span.kind, span.name) == ("reader", "learned"))
        passed = sum(span.data["passed_on"] for span in spans)
        total.update(cells=len(teams), wrong=len(wrong), lines=len(result.readings), passed=passed)
        total.update(players=len(players), players_wrong=sum(not cell.right for cell in players))
        total.update({result.status: 1, "ok and wrong": result.status == "ok" and bool(wrong)})
        for fault in [*wrong, *(check.message for check in result.conflicts)] if show else ():
            print(f"  {sample.id}: {fault}")
    seconds = (time.perf_counter() - start) / len(samples)
    figures = [
        f"{total['wrong']} of {total['cells']} ({total['wrong'] / total['cells']:.1%})",
        f"{total['players_wrong'] / total['players']:.1%}" if total["players"] else "",
        f"{total['passed'] / total['lines']:.1%}",
    ]
    row = [name, len(samples), *figures, total["ok"], total["ok and wrong"], f"{seconds:.2f}"]
    print("|", " | ".join(map(str, row)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", help="names of data sets, or files of labelled lines")
    parser.add_argument("--model", default="none")
    parser.add_argument("--learned", type=Path)
    parser.add_argument("--store", default=":memory:")
    parser.add_argument("--half", choices=["even", "odd"], help="by position in each file")
    parser.add_argument("--no-repair", action="store_true")
    parser.add_argument("--show", action="store_true", help="list wrong cells and conflicts")
    args = parser.parse_args()
    options = {"model": args.model, "learned": args.learned, "store": args.store}
    extractor = Extractor(pack=pack, repair=not args.no_repair, **options)
    print(
        "| Set | Matches | `teams` cells wrong | `players` cells wrong | Lines passed on ", end=""
    )
    print("| `ok` | `ok` but wrong | Seconds a match |")
    print("|---" * 8 + "|")
    for name in args.sets or [*map(str, sorted(VOICES.glob("*.txt"))), *SETS]:
        path = Path(name)
        samples = list(
            voice(path) if path.exists() else load_samples(args.data / "football" / f"{name}.jsonl")
        )
        samples = samples[args.half == "odd" :: 2] if args.half else samples
        if samples:
            measure(path.stem, samples, extractor, args.show)


if __name__ == "__main__":
    main()
