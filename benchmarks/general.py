"""Scores planned and written packs on the general tasks.

    python benchmarks/general.py DATA/general pizza_orders --way planned written

`--split` takes the documents at even (`tune`) or odd (`test`) positions, shortest first.
docs/ask.md says which of them were used in tuning.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tupletable import Document, Extractor, Result
from tupletable.eval.data.load import load_samples
from tupletable.eval.metrics.cells import compare
from tupletable.loop import wait
from tupletable.nodes.plan import plan
from tupletable.packfile import to_yaml
from tupletable.runtime import Job

PACKS = Path(__file__).parents[1] / "examples" / "packs"
WRITTEN = {
    "openssh": "logins",
    "pizza_orders": "orders",
    "basketball_nba_teams": "basketball",
    "rotowire": "game-reports",
}
WAYS = ("planned", "written", "shapes", "cot")


def options(way: str, task: str, instruction: str | None) -> dict[str, Any]:
    """`shapes` is the written pack without the patterns that its cues and rosters give."""
    if way in ("planned", "cot"):
        return {"ask": instruction, "method": "cot" if way == "cot" else "checked"}
    readers = ["shapes", "model"] if way == "shapes" else None
    return {"pack": PACKS / f"{WRITTEN[task]}.yaml", "readers": readers}


def measure(way: str, samples: Sequence[Any], opening: Any, args: argparse.Namespace) -> None:
    """The plan is made from `opening`, or else from the first sample."""
    extractors: dict[str, Extractor] = {}
    results: list[Result] = []
    right = total = 0
    for sample in samples:
        chosen = options(way, args.task, sample.instruction)
        fresh = repr(chosen) not in extractors
        if fresh:
            extractors[repr(chosen)] = Extractor(model=args.model, store=args.store, **chosen)
            if opening and way == "planned":
                job = Job(extractors[repr(chosen)].runtime)
                wait(plan({"job": job, "document": Document(text=opening.text)}))
        result = extractors[repr(chosen)].extract(Document(id=sample.id, text=sample.text))
        cells = compare(sample.tables or {}, {n: table.rows for n, table in result.sheets.items()})
        right, total = right + cells.right, total + cells.total
        results.append(result)
        print(f"  {sample.id}: {cells.right}/{cells.total} {result.status}", *result.errors)
        if args.verbose:
            if fresh and way == "planned" and result.pack:
                print(to_yaml(result.pack))
            print(*cells.wrong, *(c.message for c in result.checks if not c.passed), sep="\n")
    readers = Counter(reading.reader for result in results for reading in result.readings)
    print(
        f"{args.task}, {way}, {len(results)} documents:",
        f"{right}/{total} cells right ({right / max(total, 1):.1%});",
        f"{dict(Counter(result.status for result in results))};",
        f"{readers['model']} of {readers.total()} lines read by the model {dict(readers)}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("task", help="the name of a .jsonl file in the folder")
    parser.add_argument("--way", nargs="+", choices=WAYS, default=["planned", "written"])
    parser.add_argument("--split", choices=["test", "tune", "all"], default="test")
    parser.add_argument("--documents", type=int, default=5)
    parser.add_argument("--skip", type=int, default=0, help="how many of the shortest to leave out")
    parser.add_argument("--plan-on", type=int, help="the position of a document to plan from")
    parser.add_argument("--model", default="local")
    parser.add_argument("--store")
    parser.add_argument("--verbose", action="store_true", help="print plans and wrong cells")
    args = parser.parse_args()
    samples = list(load_samples(args.folder / f"{args.task}.jsonl"))
    split = {"test": samples[1::2], "tune": samples[::2], "all": samples}[args.split]
    shortest = sorted(split, key=lambda sample: len(sample.text))[args.skip :][: args.documents]
    for way in args.way:
        measure(way, shortest, None if args.plan_on is None else samples[args.plan_on], args)


if __name__ == "__main__":
    main()
