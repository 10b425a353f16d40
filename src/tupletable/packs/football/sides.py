"""Works out the teams that the text does not state, from who fouls, feeds and scores for whom."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import tanh

from tupletable.authoring import Event, Text
from tupletable.packs.football.attribution import changed, player_of, team_of
from tupletable.packs.football.cast import cast
from tupletable.packs.football.events import Corner, Foul, FreeKick, Goal, OwnGoal, Shot
from tupletable.packs.football.feed import parse
from tupletable.packs.football.scores import scores
from tupletable.packs.football.timeline import timeline

_TOGETHER = re.compile(
    r"replac|on for|way for|cross|pass|assist|feeds|fed |set(?:s)? up|tee[sd] up|finds|found"
    r"|picks? out|deliver|through ball|lays|squares|cut-?back|combine|release"
)
_OPPOSED = re.compile(
    r"save|block|den(?:y|ie)|beat|past|beyond|straight at|test|parr|tip|tackle|foul|trip|down|keeps"
    r"|kept|held|smother|gather|thwart|stop|off $|challenge"
)
_WINS = re.compile(
    r"(?: \w+){0,3}? (?:wins?|won|earn(?:s|ed)?|force[sd]?)\b|'s (?:cross|shot|effort|header|run)",
    re.IGNORECASE,
)
_CONCEDES = re.compile(r"(?: \w+)? (?:conced|g[ia]ves? (?:away|up)|clear|defen)", re.IGNORECASE)
_AWARDED = re.compile(r"corner|flag kick", re.IGNORECASE)
_ANOTHER = re.compile(r"\banother\b", re.IGNORECASE)
_ROUNDS = 8
_GUESS, _STATED = 0.6, 3.0

Link = tuple[str, str, float]
"""Two names, and how strongly the text puts them on one side (+) or on opposite sides (-)."""


def place_players(events: list[Event], text: Text) -> list[Event]:
    """Put each untagged player on the side that the evidence favours, the readers' included."""
    known = text.once(cast)
    teams = known.teams.names
    loose = {name for event in events if (name := player_of(event)) and name not in known.sides}
    if len(teams) != 2 or not loose:
        return events
    fixed = {teams[0]: 1.0, teams[1]: -1.0}
    fixed |= {name: fixed[team] for name in known.sides if (team := known.team_of(name))}
    links = defaultdict(list)
    for first, second, weight in (*_told(events, text), *_worded(text), *_scored(events, text)):
        links[first].append((second, weight))
        links[second].append((first, weight))
    lean = dict(fixed)
    for _ in range(_ROUNDS):
        for name in sorted(links.keys() - fixed.keys()):
            lean[name] = tanh(sum(lean.get(other, 0) * weight for other, weight in links[name]))
    return [
        changed(event, team=teams[lean[name] < 0])
        if (name := player_of(event)) in loose and name and lean.get(name)
        else event
        for event in events
    ]


def _told(events: list[Event], text: Text) -> Iterator[Link]:
    known = text.once(cast)
    for event in events:
        player, team = player_of(event), team_of(event)
        if player and team:
            named = any(found.group == "team" for found in known.mentions[event.line])
            yield player, team, _GUESS * (3 if named else 0.5)
        if player and isinstance(event, Foul | FreeKick):
            others = (found["player"] for found in known.named_in(event.line))
            yield from ((player, other, -1.0) for other in others if other != player)
    for first, second in pairwise(events):
        names = [player_of(event) or team_of(event) for event in (first, second)]
        if names[0] and names[1] and (sign := _relation(first, second, text)):
            yield names[0], names[1], sign


def _worded(text: Text) -> Iterator[Link]:
    for line, mentions in zip(text.lines, text.once(cast).mentions, strict=True):
        for first, second in pairwise(found for found in mentions if found.group == "player"):
            words = line.text[first.end : second.start].lower()
            after = line.text[second.end : second.end + 16].lower()
            if not (sign := bool(_TOGETHER.search(words)) - bool(_OPPOSED.search(words))):
                sign = bool(_TOGETHER.search(after)) - bool(_OPPOSED.search(after))
            yield first.values["player"], second.values["player"], sign


def _scored(events: list[Event], text: Text) -> Iterator[Link]:
    times, teams = text.once(timeline), text.once(cast).teams.names
    scorers = {times.entry[e.line]: e for e in events if isinstance(e, Goal | OwnGoal) and e.player}
    before = (0, 0)
    for score in (score for score in text.once(scores) if score.named):
        step = score.goals[0] - before[0], score.goals[1] - before[1]
        goal, before = scorers.get(times.entry[score.line]), score.goals
        if goal and goal.player and step in ((1, 0), (0, 1)):
            yield goal.player, teams[step[1]], _STATED if isinstance(goal, Goal) else -_STATED


def _relation(first: Event, second: Event, text: Text) -> int:
    """1 when two events in a row are likely one side's, -1 when opposite sides', else 0."""
    if not text.once(timeline).near(first.line, second.line, lines=1, minutes=0):
        return 0
    kinds = {type(first), type(second)}
    if kinds == {Corner}:
        return bool(_ANOTHER.search(text.lines[max(first.line, second.line)].text))
    return -1 if kinds == {Foul, FreeKick} else kinds in ({Corner, Shot}, {FreeKick, Shot})


def _corner(corner: Corner, text: Text) -> Event:
    """A corner goes to whoever wins it, and against whoever else the line names last.

    The reader's team stands, unless the line gives it to one team and names the other's man.
    """
    known, wording = text.once(cast), text.lines[corner.line].text
    named = [found for found in known.mentions[corner.line] if "team" in found.values]
    if not named or parse(wording):
        return corner
    winners = [found for found in named if _WINS.match(wording, found.end)]
    clubs = [f for f in named if f.group == "team" and not _CONCEDES.match(wording, f.end)]
    taker = {found.values["team"] for found in clubs}
    conceder = {found.values["team"] for found in named if found.group == "player"} - taker
    plain = len(taker) == 1 and conceder and not any(f.values["team"] in conceder for f in winners)
    if corner.team and not (
        plain and _AWARDED.search(wording, max(0, clubs[0].start - 20), clubs[0].end + 40)
    ):
        return corner
    if winners or clubs:
        return changed(corner, team=(winners or clubs)[0].values["team"])
    return changed(corner, team=known.teams.other(named[-1].values["team"]))


def infer_teams(events: list[Event], text: Text) -> list[Event]:
    """Fill the teams that are still missing from the names and events beside them."""
    teams = text.once(cast).teams
    filled = [_corner(e, text) if isinstance(e, Corner) else e for e in events]
    for at, event in enumerate(events):
        for other in [*filled[max(0, at - 1) : at], *events[at + 1 : at + 2]]:
            if not team_of(filled[at]) and (sign := _relation(event, other, text)):
                team = team_of(other)
                filled[at] = changed(event, team=team if sign > 0 else teams.other(team))
    return filled
