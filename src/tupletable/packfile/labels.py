"""Checks a stated number against the word that follows it, as in "12 rooms" or "40 percent"."""

import re
from collections.abc import Mapping
from decimal import Decimal

from tupletable.quantities import Quantity, stated
from tupletable.wording import FUNCTION_WORDS, WORD, singular

Number = int | Decimal

_NEXT_WORD = re.compile(r"(?: ?- ?| )([^\W\d_]+)")
_SHARE = "percent"
_SAYS_SHARE = re.compile(r"%|per ?cent", re.IGNORECASE)


def relabelled(values: Mapping[str, Number | None], line: str) -> dict[str, Number | None]:
    """The fields' values, without those that the line gives for another field.

    Such a value goes to that other field, if there is only one and it is empty.
    """
    words = {name: _words(name) for name in values}
    settled = dict(values)
    moved: dict[str, Number | None] = {}
    for name, value in values.items():
        found = stated(value, line) if value is not None else []
        labels = [_label(quantity, line) for quantity in found]
        owners = [[other for other in values if label in words[other]] for label in labels]
        headed = any(_heading(q, line) in words[name] for q in found)
        if owners and not headed and all(fields and name not in fields for fields in owners):
            settled[name] = None
            moved |= {fields[0]: value for fields in owners if len(fields) == 1}
        elif _SHARE in words[name] and not _SAYS_SHARE.search(line):
            settled[name] = None
    return {name: moved.get(name) if value is None else value for name, value in settled.items()}


def _words(field: str) -> set[str]:
    words = (_SHARE if word.startswith(_SHARE) else singular(word) for word in field.split("_"))
    return set(words) - FUNCTION_WORDS


def _heading(quantity: Quantity, line: str) -> str:
    """The word before a number, which is its label in "price 300 rooms 4"."""
    words = WORD.findall(line, max(0, quantity.start - 30), quantity.start)
    listed = line[: quantity.start].rstrip().endswith(",")
    return singular(words[-1].lower()) if words and not listed else ""


def _label(quantity: Quantity, line: str) -> str:
    if quantity.unit:
        return _SHARE if quantity.unit.of == "share" else ""
    word = _NEXT_WORD.match(line, quantity.end)
    return singular(word[1].lower()) if word else ""
