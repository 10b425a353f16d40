"""Reads the formulaic parts of commentary, and abstains on the rest."""

import re
from collections.abc import Sequence

from tupletable.authoring import Event, Line, Text
from tupletable.packs.football.cast import cast
from tupletable.packs.football.events import Goal, OwnGoal
from tupletable.packs.football.feed import BARE_NAME, parse
from tupletable.packs.football.sentences import CRY, unstamped
from tupletable.packs.football.teams import LINE_UP
from tupletable.packs.football.timeline import timeline

_HEADING = re.compile(
    r"post update|goal!?|booking|dismissal|substitution|(?:half|full)[ -]time|kick[ -]off"
    r"|(?:first|second) half|extra time"
    r"|(?:posted at )?\d\d?:\d\d\b.{0,20}",
    re.IGNORECASE,
)
_EVENT_WORD = re.compile(
    r"goal|scor|shot|shoot|head|attempt|foul|kick|corner|offside|card|book|sent|penalt|save|net\b|hand",
    re.IGNORECASE,
)


def read(line: Line, text: Text) -> Sequence[Event] | None:
    """The events of a feed's entry or a goal's headline; none in page furniture and recaps."""
    if (told := parse(line.text)) is not None:
        return told
    wording, times = unstamped(line.text), text.once(timeline)
    if not wording or times.phase[line.index] == "talk" or LINE_UP.match(wording):
        return []
    if text.once(_is_feed):
        title = line.index < text.once(_first_entry) and not _EVENT_WORD.search(wording)
        if title or _HEADING.fullmatch(wording) or BARE_NAME.fullmatch(wording):
            return []
    elif _is_cry(line, wording) and not text.once(cast).named_in(line.index):
        return [(OwnGoal if wording[0] in "oO" else Goal)(player=None, team=None)]
    return None


def _is_cry(line: Line, wording: str) -> bool:
    """Whether it opens an entry by shouting a goal, or is nothing but that shout."""
    return bool(CRY.match(wording) if wording != line.text else CRY.fullmatch(wording))


def _is_feed(text: Text) -> bool:
    """Whether most lines, headings aside, are the feed's."""
    lines = [
        ln.text
        for ln in text.lines
        if (said := unstamped(ln.text)) and not _HEADING.fullmatch(said)
    ]
    return sum(parse(line) is not None for line in lines) > 0.7 * len(lines)


def _first_entry(text: Text) -> int:
    return next(line.index for line in text.lines if parse(line.text) is not None)
