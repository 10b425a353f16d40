"""When each line was written: its minute, its entry, and its place in the order of play."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise, takewhile
from typing import Literal

from tupletable.authoring import Text
from tupletable.packs.football.feed import parse
from tupletable.packs.football.sentences import CRY, STAMP, unstamped

Phase = Literal["play", "talk", "shootout"]

KICK_OFF = re.compile(
    r"first half (?:begins|has (?:started|begun)|starts|kicks)|line-?ups?\b|team ?sheets"
    r"|(?:start|beginning) of the first half|warm(?:ing)?[ -]?ups?\b"
    r"|^(?!.*second).*(?:under ?way|kick(?:s|ed)?[ -]off)",
    re.IGNORECASE,
)
_HEADLINE = re.compile(r"(?:(?:half|full)[ -]?time|ht|ft)\b ?(?:[:!.–-]|$)", re.IGNORECASE)
MATCH_ENDS = re.compile(r"match ends|full[ -]?time\b|final score", re.IGNORECASE)
_SHOOTOUT = re.compile(
    r"shoot-? ?out|\d\(\d+\)[,.]|(?:to|it's|it is|have|be) (?:penalties|spot[ -]kicks)\b",
    re.IGNORECASE,
)
_NOT_YET = re.compile(
    r"\b(?:if|could|would|may|might|unless|looks?|looking|looms?|looming|heading|headed|avoid\w*"
    r"|no|last (?:year|season)|ago|away from|towards?|prospect|mind|ahead of|for the)\b",
    re.IGNORECASE,
)
_FEWEST_STAMPS = 8


@dataclass(frozen=True)
class Timeline:
    """The lists but `order` are indexed by `Line.index`."""

    order: list[int]
    """The lines, oldest first."""
    rank: list[int]
    entry: list[int]
    """Lines under one stamp share a number. Without stamps, each line has its own."""
    minute: list[int | None]
    phase: list[Phase]
    """`talk` is a preview, a recap at a break, or a repeat."""
    from_kick_off: bool

    def lines_of(self, line: int) -> Iterator[int]:
        """The lines of the entry that has this one."""
        first = self.entry[line]
        return takewhile(lambda i: self.entry[i] == first, range(first, len(self.entry)))

    def near(self, first: int, second: int, *, lines: int, minutes: int) -> bool:
        """Whether two lines are close: by the clock where there is one, else by position."""
        start, end = self.minute[first], self.minute[second]
        if start is None or end is None:
            return abs(self.rank[first] - self.rank[second]) <= lines
        return abs(end - start) <= minutes


def timeline(text: Text) -> Timeline:
    """Use through `text.once`."""
    stamps = [int(m[1]) if (m := STAMP.match(line.text)) else None for line in text.lines]
    stamped = [stamp for stamp in stamps if stamp is not None]
    if len(stamped) < max(2, len(stamps) / 15):
        stamped, stamps = [], [None] * len(stamps)
    entry: list[int] = []
    minute: list[int | None] = []
    for line, stamp in zip(text.lines, stamps, strict=True):
        follows = bool(stamped and entry) and stamp is None
        cry = follows and line.row > text.lines[line.index - 1].row and CRY.match(line.text)
        entry.append(
            entry[-1] if follows and not (cry and parse(line.text) is None) else line.index
        )
        minute.append(minute[-1] if follows else stamp)
    order = list(range(len(stamps)))
    if _newest_first(text, stamped):
        unit = entry if stamped else [line.row for line in text.lines]
        blocks = [list(block) for _, block in groupby(order, unit.__getitem__)]
        order = [
            i
            for block in (blocks if len(blocks) > 1 else [[i] for i in order])[::-1]
            for i in block
        ]
    rank = sorted(range(len(order)), key=order.__getitem__)
    if stamped:
        from_kick_off = min(stamped) <= 5
    else:
        from_kick_off = any(KICK_OFF.search(text.lines[i].text) for i in order[:6])
    blog = len(stamped) >= _FEWEST_STAMPS and from_kick_off
    return Timeline(
        order, rank, entry, minute, _phases(text, order, entry, minute, blog), from_kick_off
    )


def _newest_first(text: Text, stamps: list[int]) -> bool:
    if len(set(stamps)) > 1:
        return sum((a > b) - (a < b) for a, b in pairwise(stamps)) > 0
    wordings = [line.text for line in text.lines]
    edge = min(5, len(wordings) // 2)
    head, tail = wordings[:edge], wordings[len(wordings) - edge :]
    starts = any(map(KICK_OFF.search, tail)) and not any(map(KICK_OFF.search, head))
    return starts and any(map(MATCH_ENDS.search, head))


def _repeats(text: Text, minute: list[int | None]) -> set[int]:
    """Lines that come again after the clock has moved on, as where a site's pages overlap."""
    first_stretch: dict[tuple[int | None, str], int] = {}
    return {
        line.index
        for stretch, (clock, lines) in enumerate(groupby(text.lines, lambda ln: minute[ln.index]))
        for line in lines
        if first_stretch.setdefault((clock, line.text), stretch) != stretch
    }


def _phases(
    text: Text, order: list[int], entry: list[int], minute: list[int | None], blog: bool
) -> list[Phase]:
    phases: list[Phase] = ["play"] * len(order)
    repeated = _repeats(text, minute)
    paused, shootout, started = None, False, False
    for position, index in enumerate(order):
        wording, clock = unstamped(text.lines[index].text), minute[index]
        started = started or clock is not None
        late = position > len(order) * 0.6 if clock is None else clock >= 90
        if index in repeated:
            phases[index] = "talk"
        elif shootout:
            phases[index] = "shootout"
        elif blog and (not started or entry[index] == paused):
            phases[index] = "talk"
        elif _HEADLINE.match(wording):
            paused = entry[index]
        elif late and _SHOOTOUT.search(wording) and not _NOT_YET.search(wording):
            shootout = True
            phases[index] = "shootout"
    return phases
