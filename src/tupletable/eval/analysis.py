"""Means, intervals, paired comparisons and distribution shifts over scored records."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from tupletable.eval import statistics
from tupletable.eval.metrics.cmt import error_vector
from tupletable.eval.records import ORIGINAL, Record
from tupletable.eval.scoring import Scored, score
from tupletable.eval.statistics import Estimate

COMPARED = (
    *("cells_right", "tables_right", "rmse", "error_rate"),
    *("sacrebleu", "h_content", "h_format", "coverage"),
)


class Group:
    """One system under one perturbation, on whole documents or on prefixes of one length."""

    def __init__(self, scored: list[Scored]) -> None:
        first = scored[0].record
        self.system, self.perturbation, self.overs = first.system, first.perturbation, first.overs
        self.scored = scored

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """Each measure over the documents that have it."""
        values = defaultdict(list)
        for scored in self.scored:
            for measure, value in scored.scores.items():
                values[measure].append(value)
        estimates = {measure: statistics.mean_interval(found) for measure, found in values.items()}
        # Documents are read side by side, so only the whole batch has a wall time.
        if (wall := estimates.pop("seconds", None)) and wall.documents == len(self.scored):
            estimates["seconds"] = replace(wall, low=None, high=None)
        return estimates

    def paired(self, other: "Group") -> list[tuple[Scored, Scored]]:
        """This group's and the other's scores, on the documents that both have."""
        theirs = {scored.record.document: scored for scored in other.scored}
        return [(s, theirs[s.record.document]) for s in self.scored if s.record.document in theirs]


@dataclass(frozen=True)
class Contrast:
    """By measure, `second` less `first`."""

    first: Group
    second: Group
    differences: dict[str, Estimate]


@dataclass(frozen=True)
class Shift:
    """How far a perturbation moves the distribution of a system's errors."""

    group: Group
    energy: float
    excess: float
    """`energy` less its mean over all swaps within pairs."""
    p_value: float
    pairs: int


class Analysis:
    """All that a report shows."""

    def __init__(self, records: Iterable[Record], metrics: Collection[str] = ()) -> None:
        grouped = defaultdict(list)
        for record in records:
            grouped[record.system, record.perturbation, record.overs].append(score(record, metrics))
        self.groups = [Group(scored) for scored in grouped.values()]
        self.whole = [group for group in self.groups if group.overs is None]

    @cached_property
    def curves(self) -> dict[tuple[str, str], list[Group]]:
        """By system and perturbation, the groups of prefixes from the shortest."""
        curves = defaultdict(list)
        for group in sorted(self.groups, key=lambda group: group.overs or 0):
            if group.overs:
                curves[group.system, group.perturbation].append(group)
        return dict(curves)

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """Each two systems under one perturbation, and each perturbation against the original."""
        rivals = [
            (a, b) for a, b in combinations(self.whole, 2) if a.perturbation == b.perturbation
        ]
        found = (_contrast(first, second) for first, second in [*rivals, *self._perturbed()])
        return [contrast for contrast in found if contrast.differences]

    @cached_property
    def shifts(self) -> list[Shift]:
        """CMT-Bench's test, for each system and perturbation with two documents or more."""
        shifts = []
        for original, group in self._perturbed():
            pairs = [[error_vector(s.comparison) for s in pair] for pair in original.paired(group)]
            columns = sorted({column for pair in pairs for vector in pair for column in vector})
            if len(pairs) > 1 and columns:
                sides = ([[p[side].get(c, 0.0) for c in columns] for p in pairs] for side in (0, 1))
                x, y = statistics.standardise(*sides)
                test = statistics.permutation_test(x, y)
                shifts.append(Shift(group, statistics.energy_distance(x, y), *test, len(pairs)))
        return shifts

    def _perturbed(self) -> Iterator[tuple[Group, Group]]:
        originals = {group.system: group for group in self.whole if group.perturbation == ORIGINAL}
        for group in self.whole:
            if group.perturbation != ORIGINAL and group.system in originals:
                yield originals[group.system], group


def _contrast(first: Group, second: Group) -> Contrast:
    differences = {}
    pairs = [(a.scores, b.scores) for a, b in first.paired(second)]
    for measure in COMPARED:
        if both := [(a[measure], b[measure]) for a, b in pairs if measure in a and measure in b]:
            ours, theirs = zip(*both, strict=True)
            differences[measure] = statistics.paired_difference(ours, theirs)
    return Contrast(first, second, differences)
