"""The second step: how each column is got. The request's words decide where they can."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from tupletable.names import fold
from tupletable.planning.lessons import COLUMNS, KEY, TYPE
from tupletable.planning.outline import GENERIC, Outline
from tupletable.planning.request import asks_to_count, asks_what_is_stated, listed_values, stems
from tupletable.planning.sample import Sample
from tupletable.quantities import Quantity, quantities
from tupletable.readers.lesson import either
from tupletable.runtime import Job
from tupletable.schemas.model import Reply
from tupletable.wording import singular

_OF_VALUES = ("sum", "mean", "median", "min", "max", "first", "last", "distinct", "list", "code")
_TELLING = {
    "mean": "average mean avg",
    "median": "median",
    "max": "max maximum largest biggest highest longest slowest heaviest peak",
    "min": "min minimum smallest lowest shortest cheapest lightest",
    "distinct": "distinct different unique",
}
_NUMERIC = {"total", "count", "percent", "percentage", "amount"}
_LIMITS = {
    "at least": ">=",
    "at most": "<=",
    **dict.fromkeys(["over", "above", "more than", "longer than", "slower than"], ">"),
    **dict.fromkeys(["under", "below", "less than", "shorter than", "fewer than"], "<"),
}
_LIMIT = re.compile(f" ({'|'.join(_LIMITS)}) ")
_COUNT_OF = re.compile(r"^(?:total )?(?:(?:number|count) of |total )| (?:count|total)$", re.I)
_ANSWER = re.compile(r"(?:- )?(.+): (\w+)(?:\((.+)\))?")
_GRAMMAR = r"""
word ::= [a-z]{1,20} (" " [a-z]{1,20})?
pair ::= "(" word ", " word ")"
term ::= "("? ("[" column "]" | [0-9]{1,9} ("." [0-9]{1,6})?) ")"?
formula ::= "formula(" term ((" + " | " - " | " * " | " / ") term){1,7} ")"
"""


@dataclass(frozen=True)
class Key:
    """What a table has a row for."""

    name: str
    sort: str
    """`person`, `kind` or `name`."""
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Heading:
    """A column, and how it is got: `how` is taken of the `value` of each `thing`."""

    name: str
    how: str
    thing: str = ""
    value: str = ""
    """For `stated`, the value's type; for `formula`, the formula."""
    limit: tuple[str, Quantity] | None = None
    """Only the things whose value compares so with the quantity count."""


@dataclass(frozen=True)
class Design:
    """One table, with all that the model has to say about it."""

    name: str
    keys: Sequence[Key]
    headings: Sequence[Heading]


async def design(job: Job, table: Outline, sample: Sample) -> Design:
    """Ask what the request's words leave open."""
    headings = await _headings(job, table, sample)
    row = (table.keys or [table.name])[0].lower()
    types = await _types(job, row, [h.name for h in headings if h.how == "stated"], sample)
    headings = [replace(h, value=types.get(h.name, h.value)) for h in headings]
    keys = []
    for name in table.keys:
        if choices := listed_values(sample.request, name):
            keys.append(Key(name, "kind", choices))
        elif sample.formulaic or all(heading.how == "stated" for heading in headings):
            keys.append(Key(name, "name"))
        else:
            keys.append(Key(name, await KEY.choose(job, name.lower(), ["person", "name", "kind"])))
    return Design(table.name, keys, headings)


async def _types(job: Job, row: str, names: Sequence[str], sample: Sample) -> dict[str, str]:
    """What each stated column holds. The model decides only where the words do not."""
    types = {}
    for name in names:
        if stems(name) & _NUMERIC or sample.counts_of(singular(name.lower())):
            types[name] = "number"
        else:
            types[name] = await TYPE.choose(job, f"{row}: {name}", ["number", "text", "yes/no"])
    # A plural among columns of numbers is a count, though a small model may not know the word.
    if 3 * list(types.values()).count("number") >= 2 * len(types):
        types |= {name: "number" for name in names if singular(name) != name}
    return types


async def _headings(job: Job, table: Outline, sample: Sample) -> list[Heading]:
    counting = asks_to_count(sample.request)
    if asks_what_is_stated(sample.request) and not counting:
        return [Heading(name, "stated") for name in table.columns]
    rows = " and ".join(table.keys) or "all"
    text = sample.typical(" ".join([table.name, *table.columns]))
    answers = ' "\\n" '.join(f"{either([f'{name}: '])} ({_ways(name)})" for name in table.columns)
    question = COLUMNS.request(
        f"Text: {text}\nRow: {rows}\nColumns: {', '.join(table.columns)}",
        f'root ::= "\\n"? {answers}\ncolumn ::= {either(table.columns)}{_GRAMMAR}',
        100 + 60 * len(table.columns),
    )
    headings = await job.ask(question, partial(_parse, table))
    stated = [heading.how == "stated" for heading in headings]
    if counting and all(stated):
        return [_counted(name, table) for name in table.columns]
    if any(stated) and not counting and not sample.formulaic:
        return [h if h.how == "formula" else Heading(h.name, "stated") for h in headings]
    return headings


def _ways(name: str) -> str:
    """The grammar's alternatives for one column."""
    if (
        name.lower() in ("count", "quantity")
        or name.lower().startswith("number of ")
        or _limit(name)
    ):
        told = [how for how in ("distinct",) if stems(name) & set(_TELLING[how].split())]
        return f'"{told[0]}" pair' if told else '"count" | "stated"'
    told = [how for how, words in _TELLING.items() if stems(name) & set(words.split())]
    if told:
        return f'"{told[0]}" pair | "stated" | formula'
    return f'"count" | "stated" | formula | ({either(_OF_VALUES)}) pair'


def _parse(table: Outline, reply: Reply) -> list[Heading]:
    lines = (_ANSWER.fullmatch(line.strip()) for line in reply.text.splitlines())
    answers = {fold(found[1]): found for found in lines if found}
    headings = []
    for name in table.columns:
        if (found := answers.get(fold(name))) is None:
            raise ValueError(f"give a line for the column '{name}'")
        how, inside = found[2], found[3] or ""
        thing, _, value = inside.partition(", ")
        of_rows = stems(thing) == stems(" ".join(table.keys)) and stems(value) == stems(name)
        if how == "count" or (how == "sum" and (of_rows or _is_no_measure(thing, value, name))):
            headings.append(_counted(name, table))
        elif how == "stated" or (how == "formula" and inside):
            headings.append(Heading(name, how, value=inside))
        elif how in _OF_VALUES and value:
            headings.append(Heading(name, how, singular(thing), singular(value)))
        else:
            raise ValueError(f"the line for '{name}' is not in the form of the examples")
    return headings


def _is_no_measure(thing: str, value: str, heading: str) -> bool:
    """Whether the model's `sum(parcel, lost)` can only mean a count of lost parcels."""
    participle = value == "made" or (value.endswith("ed") and not value.endswith("eed"))
    return value in GENERIC or participle or singular(heading.lower()) == f"{value} {thing}"


def _counted(name: str, table: Outline) -> Heading:
    """A count of what the heading names, or else of what the table is named for."""
    limit = _limit(name)
    thing = _LIMIT.split(name)[0] if limit else name
    thing = (
        table.name.split(" by ")[0] if stems(thing) <= set(GENERIC) else _COUNT_OF.sub("", thing)
    )
    words = thing.lower().replace("_", " ").split()
    return Heading(name, "count", " ".join(map(singular, words)), limit=limit)


def _limit(name: str) -> tuple[str, Quantity] | None:
    """The condition in "rides over 50 km"."""
    found = _LIMIT.search(name)
    bounds = quantities(name[found.end() :]) if found else ()
    return (_LIMITS[found[1]], bounds[0]) if found and bounds else None
