"""The tables of a report."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from textwrap import shorten

from tupletable.eval.analysis import COMPARED, Analysis, Group
from tupletable.eval.metrics.cmt import LEVELS, TABLES, area, difficulty
from tupletable.eval.records import ORIGINAL
from tupletable.eval.report.published import PUBLISHED
from tupletable.eval.report.section import Section
from tupletable.eval.statistics import Estimate

# A measure's heading and decimals.
_Measures = dict[str, tuple[str, int]]
_OURS: _Measures = {
    "cells_right": ("Cells right %", 2),
    "tables_right": ("Tables right %", 1),
    "ok": ("Status ok %", 1),
    "wrong_while_ok": ("Wrong while ok %", 1),
    "failure_rate": ("Failed %", 1),
    "event_precision": ("Event precision %", 2),
    "event_recall": ("Event recall %", 2),
    "coverage": ("AutoQA coverage %", 1),
    "unjudged_rate": ("No verdict from the judge %", 1),
}
_COST: _Measures = {
    "calls": ("Calls", 1),
    "input_tokens": ("Tokens in", 0),
    "output_tokens": ("Tokens out", 0),
    "model_seconds": ("Model seconds", 1),
    "seconds": ("Seconds", 2),
}
_LIVESUM: _Measures = {
    "rmse": ("RMSE", 3),
    "mae": ("MAE", 3),
    "error_rate": ("Error rate %", 2),
    "rmse_filtered": ("RMSE, filtered", 3),
    "error_rate_filtered": ("Error rate %, filtered", 2),
}
_DIFFICULTY: _Measures = {
    f"{measure}_{level}": (f"{level.title()}: {_LIVESUM[measure][0]}", _LIVESUM[measure][1])
    for level in ("easy", "medium", "hard")
    for measure in ("rmse", "mae", "error_rate")
}
_CMT: _Measures = {
    **{f"{t}_{level}": (f"{t.title()} {level}s %", 1) for t in TABLES for level in LEVELS},
    "cmt_cell": ("All cells %", 2),
    "cmt_cell_filtered": ("All cells %, filtered", 2),
    "role_confusion": ("Role confusion %", 1),
}
_STRUC: _Measures = {
    "sacrebleu": ("SacreBLEU", 2),
    "rouge_l": ("ROUGE-L", 2),
    "bertscore": ("BERTScore", 2),
    "bleurt": ("BLEURT", 2),
    "bartscore": ("BARTScore", 2),
    "p_content": ("P content", 2),
    "p_format": ("P format", 2),
    "h_content": ("H content", 2),
    "h_format": ("H format", 2),
}
_INTERVALS = "Brackets hold 95% bootstrap intervals over documents. Failed outputs count as wrong."
_FILTERED = "Filtered figures leave out outputs without a readable table."


def sections(analysis: Analysis) -> list[Section]:
    """Every table that has something to show."""
    groups = analysis.whole
    found = [
        _means("Results", groups, _OURS, _INTERVALS, counted=True),
        _errors(groups),
        _subsets(groups),
        _means("LiveSum's metrics", groups, _LIVESUM, _FILTERED),
        _means("LiveSum's metrics by difficulty", groups, _DIFFICULTY),
        _means("CMT-Bench's metrics", groups, _CMT, _FILTERED),
        *(_columns(groups, table) for table in TABLES),
        _prefixes(analysis),
        _curves(analysis),
        _means("Struc-Bench's metrics", groups, _STRUC),
        _means("Cost a document", groups, _COST, "Seconds are blank where a reply was cached."),
        _contrasts(analysis),
        _shifts(analysis),
    ]
    return [section for section in found if section.rows]


def citations(analysis: Analysis) -> list[Section]:
    """The papers' own figures for the measures that `analysis` has."""
    measures = {measure for group in analysis.whole for measure in group.estimates}
    return [section for measure, section in PUBLISHED.items() if measure in measures]


def label(group: Group) -> str:
    """A group's name in a table or a plot."""
    notes = [group.perturbation] * (group.perturbation != ORIGINAL)
    notes += [f"{group.overs} overs"] * bool(group.overs)
    return f"{group.system} ({', '.join(notes)})" if notes else group.system


def _figure(estimate: Estimate | None, decimals: int, sign: str = "") -> str:
    if estimate is None:
        return ""
    value, low, high = (
        f"{number or 0:{sign}z.{decimals}f}"
        for number in (estimate.value, estimate.low, estimate.high)
    )
    return value if low == high else f"{value} [{low}, {high}]"


def _means(
    title: str, groups: list[Group], measures: _Measures, note: str = "", *, counted: bool = False
) -> Section:
    shown = {m: how for m, how in measures.items() if any(m in g.estimates for g in groups)}
    rows = [
        [label(group)]
        + [str(len(group.scored))] * counted
        + [_figure(group.estimates.get(m), decimals) for m, (_, decimals) in shown.items()]
        for group in groups
        if shown.keys() & group.estimates.keys()
    ]
    columns = ["System", *["Documents"] * counted, *(heading for heading, _ in shown.values())]
    return Section(title, columns, rows, note)


def _errors(groups: list[Group]) -> Section:
    """So that a dead server or a broken pack is not taken for a low score."""
    rows = []
    for group in groups:
        if errors := [s.record.errors[0] for s in group.scored if s.record.errors]:
            ((commonest, _),) = Counter(errors).most_common(1)
            rows.append([label(group), str(len(errors)), shorten(commonest, 110)])
    return Section("Errors", ["System", "Documents", "Commonest"], rows, keys=2)


def _subsets(groups: list[Group]) -> Section:
    """The main figures for each data file, and without the documents that contradict their gold."""
    measures = ("cells_right", "tables_right", "wrong_while_ok")
    rows = []
    for group in groups:
        subsets = defaultdict(list)
        for scored in group.scored:
            subsets[scored.record.data].append(scored)
        subsets["consistent only"] = [s for s in group.scored if s.record.consistent]
        for name, members in subsets.items():
            if 0 < len(members) < len(group.scored):
                estimates = Group(members).estimates
                figures = [_figure(estimates.get(m), _OURS[m][1]) for m in measures]
                rows.append([label(group), name, str(len(members)), *figures])
    columns = ["System", "Subset", "Documents", *(_OURS[m][0] for m in measures)]
    return Section("By subset", columns, rows, keys=2)


def _columns(groups: list[Group], table: str) -> Section:
    measures = {
        measure: (measure.partition("/")[2], 1)
        for group in groups
        for measure in group.estimates
        if measure.startswith(f"{table}/")
    }
    note = "Difficulty is the z-score of a column's mean over the rows: the lowest is the hardest."
    section = _means(f"{table.title()} cells right by column, %", groups, measures, note)
    if measures:
        means = {
            m: fmean(g.estimates[m].value for g in groups if m in g.estimates) for m in measures
        }
        section.rows.append(["Difficulty", *(f"{z:+z.2f}" for z in difficulty(means).values())])
    return section


def accuracies(curve: list[Group], table: str) -> Iterator[float]:
    """At each prefix, the mean of a table's cell, row and column accuracy."""
    for group in curve:
        yield fmean(group.estimates[f"{table}_{level}"].value for level in LEVELS)


def _prefixes(analysis: Analysis) -> Section:
    steps = sorted({group.overs for group in analysis.groups if group.overs})
    rows = []
    for place, curve in analysis.curves.items():
        means = {group.overs: f"{group.estimates['cells_right'].value:.2f}" for group in curve}
        rows.append([*place, *(means.get(overs, "") for overs in steps)])
    columns = ["System", "Perturbation", *map(str, steps)]
    note = "Each column has the innings that go on beyond the one before."
    return Section("Cells right by overs, %", columns, rows, note, keys=2)


def _curves(analysis: Analysis) -> Section:
    rows = []
    for (system, perturbation), curve in analysis.curves.items():
        if len(curve) > 1:
            areas = [area(list(accuracies(curve, table))) for table in TABLES]
            overs = f"{curve[0].overs}-{curve[-1].overs}"
            rows.append([system, perturbation, overs, *(f"{a:.3f}" for a in areas)])
            rows[-1].append(str(len(curve) - 1))
    columns = ["System", "Perturbation", "Overs", "Batsman area", "Bowler area", "Best possible"]
    note = "The area under the mean of cell, row and column accuracy, one unit to a step."
    return Section("Area under the curve", columns, rows, note, keys=2)


def _contrasts(analysis: Analysis) -> Section:
    known = _OURS | _LIVESUM | _STRUC
    shown = [m for m in COMPARED if any(m in c.differences for c in analysis.contrasts)]
    rows = [
        [label(contrast.second), label(contrast.first)]
        + [_figure(contrast.differences.get(m), known[m][1], "+") for m in shown]
        for contrast in analysis.contrasts
    ]
    note = "Differences on the documents that both have, with 95% paired bootstrap intervals."
    return Section(
        "Comparisons", ["System", "Against", *(known[m][0] for m in shown)], rows, note, 2
    )


def _shifts(analysis: Analysis) -> Section:
    rows = [
        [shift.group.system, shift.group.perturbation, str(shift.pairs)]
        + [f"{value:z.4f}" for value in (shift.energy, shift.excess, shift.p_value)]
        for shift in analysis.shifts
    ]
    columns = ["System", "Perturbation", "Pairs", "Energy distance", "Above chance", "p"]
    note = (
        "Standardised error vectors against the original's, with 2,000 blocked permutations."
        " The distance falls below 0 when pairs agree; less its mean under the null, it is 0."
    )
    return Section("Shift in the errors", columns, rows, note, keys=2)
