"""Cuts lines such as "two red roses and a tulip" so that each piece counts one thing."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from tupletable.quantities import Quantity, quantities, stated
from tupletable.schemas.text import Line
from tupletable.splitting import by_layout
from tupletable.wording import FUNCTION_WORDS, WORD, singular

_JOINT = re.compile(r"[,;.&+]\s|\b(?:and|plus|also|but|then|along with|with)\s", re.IGNORECASE)
_NEXT_WORD = re.compile(r"(?: ?x)? (?:\d{1,4} ?(?=[a-z]{1,2} ))?([^\W\d]+)")
_ARTICLE = re.compile(r"\ban? (?!(?:lot|little|bit|bunch)\b)", re.IGNORECASE)
_LABEL = re.compile(r"\D{0,20}\d{1,9}[:.)] ")
_WITHIN = (" of ", " for ", " on ", " in ", " at ")
_BEFORE_A_NOUN = {"half", "just", "like", "also", "add", "get", "want", "need", "make", "plus"}
_LONGEST_THING = 4
_REACH = 24
"""How many characters before its count an item may begin: "and I would like two ..."."""


def by_item(text: str) -> Iterator[tuple[int, int]]:
    """Each line, cut before each count but the first. A small model misreads long lists."""
    for start, end in by_layout(text):
        line = text[start:end]
        cuts = [0, *_cuts(line), len(line)]
        for first, last in pairwise(cuts):
            yield start + first, start + first + len(line[first:last].rstrip())


def count_in(line: str, read: int) -> int:
    """`read` if the line gives it outside a label such as "Sale 7:"; else its first count, or 1."""
    label = _LABEL.match(line)
    rest = line[label.end() :] if label else line
    counts = list(_counts(rest))
    ends = {match.end() for match in _ARTICLE.finditer(rest)} | {q.end + 1 for q in counts}
    # After an article or a count, a measure is a size: "a two litre bottle".
    if any(not (found.unit and found.start in ends) for found in stated(read, rest)):
        return read
    return next((int(q.value) for q in counts if q.value.denominator == 1), 1)


def qualifier(line: str, noun: str, attribute: str) -> str | None:
    """The word that opens "two teal cotton shirts", with the attribute's name if that follows."""
    starts = [q.end + 1 for q in _counts(line)] + [m.end() for m in _ARTICLE.finditer(line)]
    words = re.compile(
        rf"(\w+(?: {re.escape(attribute)})?)\w*(?: \w+){{0,2}} {re.escape(noun)}", re.I
    )
    return next((found[1] for at in sorted(starts) if (found := words.match(line, at))), None)


def counted_thing(line: Line) -> str | None:
    """What a piece counts, in the singular, unless that is a trimming: "with a red ribbon"."""
    text = line.text
    starts = [m.end() for m in _ARTICLE.finditer(text) if not text.endswith("with ", 0, m.start())]
    starts = [quantity.end for quantity in _counts(text)] or starts
    words = WORD.findall(text, starts[0])[:_LONGEST_THING] if starts else []
    return " ".join(map(singular, takewhile(lambda w: w not in FUNCTION_WORDS, words))) or None


def first_count(line: str) -> int | None:
    """Where the line's first count starts."""
    return next((quantity.start for quantity in _counts(line)), None)


def _counts(line: str) -> Iterator[Quantity]:
    for quantity in quantities(line):
        word = _NEXT_WORD.match(line, quantity.end)
        counted = word and word[1].lower() not in FUNCTION_WORDS and not quantity.unit
        if counted and line[quantity.start : quantity.end].lower() != "both":
            yield quantity


def _cuts(line: str) -> Iterator[int]:
    counts = {quantity.start: True for quantity in _counts(line)}
    counts |= {match.start(): False for match in _ARTICLE.finditer(line)}
    before = None
    for at in sorted(counts):
        joints = list(_JOINT.finditer(line, max(at - _REACH, before or 0), at))
        free = not line.endswith(_WITHIN, 0, at)
        if free and joints and (before is not None or _opens(joints[-1], at)):
            joint = joints[-1]
            if cut := joint.start() if joint[0][0].isalpha() else joint.end():
                yield cut
        elif free and before is not None and (counts[at] or _ends_a_thing(line[before:at])):
            yield at
        before = at + 1


def _ends_a_thing(words: str) -> bool:
    """Whether an article after these words starts another item: "two pens a ruler"."""
    last = words.lower().split()[-1:]
    return bool(last) and last[0] not in FUNCTION_WORDS | _BEFORE_A_NOUN


def _opens(joint: re.Match[str], count: int) -> bool:
    """Whether an item without a count may stand before this joint: "tea and two buns"."""
    return joint.end() == count and "with" not in joint[0].lower()
