"""Plain facts about the words of a line. The word lists are English."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from tupletable.quantities import parse_number, plain, quantities

WORD = re.compile(r"\w++(?:[.:@/&+-]\w++|'\w\w++)*+")
PLACE = re.compile(r"(?<![A-Z])N(?![A-Za-z])|\bN(?=x\b)")
"""Where a number stands in a phrase: "repeated N times"."""
PRONOUNS = frozenset({"he", "she", "it", "they", "him", "her", "them", "his", "its", "their"})
_FUNCTION = (
    "a an the and or but of for with without to from in on at by as per each every any all some"
    " i we you he she it they me us my our your his her its their them this that these those"
    " is are was were be been has have had do does did not no please how many much what which who"
)
FUNCTION_WORDS = frozenset(_FUNCTION.split())
_LONGEST_NOUN = 4
_LONGEST_NAME = 6


def singular(noun: str) -> str:
    """The likely singular of a plural."""
    lower = noun.lower()
    if len(noun) < 4 or not lower.endswith("s") or lower.endswith(("ss", "us")):
        return noun
    if lower.endswith(("sses", "shes", "ches", "xes", "atoes")):
        return noun[:-2]
    if lower.endswith(("ries", "lies", "ties", "cies", "dies", "pies")) and len(noun) > 5:
        return noun[:-3] + "y"
    return noun[:-1]


def has_phrase(line: str, phrase: str) -> bool:
    """Whether the phrase's parts, which `...` separates, start words of the line in order.

    Case matters only in a phrase with a capital letter.
    """
    at = 0
    for part in _parts(phrase):
        if (found := part.search(line, at)) is None:
            return False
        at = found.end()
    return True


def number_in(line: str, phrase: str) -> int | Decimal | None:
    """The number that stands for the `N` of `phrase` in the line."""
    before, after = PLACE.split(phrase, maxsplit=1)
    lower = line.lower()
    for quantity in quantities(line):
        rest = lower[quantity.start : quantity.end + len(after)]
        ends = after.lower() in rest if quantity.unit else rest.endswith(after.lower())
        if ends and lower.endswith(before.lower(), 0, quantity.start):
            return plain(quantity.value)
    return None


@lru_cache(maxsize=1024)
def _parts(phrase: str) -> list[re.Pattern[str]]:
    flags = re.IGNORECASE if phrase == phrase.lower() else re.NOFLAG
    parts = [" ".join(part.split()) for part in phrase.replace("…", "...").split("...")]
    return [re.compile(r"(?<![^\W_])" * p[0].isalnum() + re.escape(p), flags) for p in parts if p]


def noun_phrases(line: str) -> list[str]:
    """The short runs of words that neither start nor end with a function word or a bare count."""
    words = list(WORD.finditer(line))
    edge = [w[0].lower() not in FUNCTION_WORDS and parse_number(w[0]) is None for w in words]
    runs = (
        line[words[first].start() : words[last].end()]
        for first in range(len(words))
        for last in range(first, min(first + _LONGEST_NOUN, len(words)))
        if edge[first] and (edge[last] or _ends_a_name(words, last))
    )
    measures = (line[q.start : q.end] for q in quantities(line) if q.unit)
    return [run for run in dict.fromkeys([*runs, *measures]) if not set(run) & set(',;()="')]


def _ends_a_name(words: Sequence[re.Match[str]], at: int) -> bool:
    """Whether a number counts nothing after it, and so may end a name: "a pixel 8 and ..."."""
    counts = any(word[0].lower() not in FUNCTION_WORDS for word in words[at + 1 : at + 2])
    return not counts and parse_number(words[at][0]) is not None


def roster_line(line: str) -> tuple[str, list[str]] | None:
    """The group and members of a line such as "Reds: Ann Lee, Bo Park and Cy"."""
    group, colon, rest = line.partition(": ")
    members = [name.strip() for name in rest.rstrip(".").replace(" and ", ", ").split(",")]
    members = [name for name in members if name]
    names = [group, *members]
    short = all(len(name.split()) <= _LONGEST_NAME and name[:1].isalpha() for name in names)
    return (group, members) if colon and "," in rest and short else None
