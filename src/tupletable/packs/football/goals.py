"""Counts each goal once: commentary tells it again and again, and a review may undo it."""

import re
from collections import Counter

from tupletable.authoring import Event, Text
from tupletable.packs.football.attribution import changed, player_of, team_of
from tupletable.packs.football.cast import cast
from tupletable.packs.football.events import Goal, GoalOverturned, OwnGoal, Shot
from tupletable.packs.football.feed import parse
from tupletable.packs.football.scores import Score, scores
from tupletable.packs.football.sentences import CRY, unstamped
from tupletable.packs.football.teams import Teams, teams
from tupletable.packs.football.timeline import timeline

_SHOUT = re.compile(r"\b(?:SCORES|EQUALI[SZ]ES)\b")
_BEATEN = re.compile(
    r"\b(?:past|beyond|under(?:neath)?|beats|beating|away from) "
    r"(?:(?:the|an?) \w+ |(?:goal)?keeper )?$"
)
_STANDS = re.compile(
    r"(?:goal|it) (?:stands|stood|counts|will (?:stand|count)|is (?:given|confirmed|awarded))"
    r"|no penalty",
    re.IGNORECASE,
)


_REVIEW = re.compile(
    rf"{GoalOverturned.cue}|replay|monitor|screen|booth|check|scrub|revers|rescind|offside|flag"
    r"|n't (?:count|stand)|(?:take[ns]?|took) .{0,30}(?:away|back)|hand ?ball|goal|celebrat|equali",
    re.IGNORECASE,
)


def credited(goal: Event, sides: Teams) -> str | None:
    """The team whose score a goal raises."""
    return sides.other(team_of(goal)) if isinstance(goal, OwnGoal) else team_of(goal)


def settle_goals(events: list[Event], text: Text) -> list[Event]:
    """The events with each goal that stands told once."""
    times, sides = text.once(timeline), text.once(teams)
    stated = {times.entry[score.line]: score for score in reversed(text.once(scores))}
    kept: list[Event | None] = []
    goals: list[tuple[int, Event]] = []  # each with its place in `kept`
    for event in (_not_the_keepers(event, text) for event in _announced(events, stated, text)):
        place, last = goals[-1] if goals else (0, None)
        if isinstance(event, Goal | OwnGoal):
            if last and _retells(event, last, stated, text):
                kept[place] = merged = _merged(last, event, sides)
                goals[-1] = place, merged
                continue
            goals.append((len(kept), event))
        elif isinstance(event, GoalOverturned) and last and _undoes(event, last, text):
            kept[goals.pop()[0]] = None
        kept.append(event)
    return _with_scorers([event for event in kept if event], stated, text)


def _announced(events: list[Event], stated: dict[int, Score], text: Text) -> list[Event]:
    """Where a blog's shouted goals make up its score, one told in passing is a near thing."""
    times = text.once(timeline)
    breaks = [score for score in text.once(scores) if score.at_break]
    if not breaks or times.minute[breaks[-1].line] is None:
        return events
    goals = {
        times.entry[event.line]: event
        for event in events
        if isinstance(event, Goal | OwnGoal)
        and times.rank[event.line] < times.rank[breaks[-1].line]
    }
    loud = {at for at, goal in goals.items() if _has_headline(goal, text) or _in_capitals(at, text)}
    quiet = goals.keys() - loud - stated.keys() if len(loud) >= sum(breaks[-1].goals) else ()
    return [
        e for e in events if times.entry[e.line] not in quiet or not isinstance(e, Goal | OwnGoal)
    ]


def _in_capitals(line: int, text: Text) -> bool:
    return any(len(word) > 3 and word.isupper() for word in text.lines[line].text.split())


def _not_the_keepers(event: Event, text: Text) -> Event:
    """In "he fires past Holm", Holm is the one who is beaten."""
    if not (isinstance(event, Goal) and event.player):
        return event
    known, wording = text.once(cast), text.lines[event.line].text
    his = [m for m in known.mentions[event.line] if m.values.get("player") == event.player]
    if his and all(_BEATEN.search(wording, max(0, m.start - 30), m.start) for m in his):
        return changed(event, player=None, team=known.teams.other(known.team_of(event.player)))
    return event


def _retells(goal: Event, last: Event, stated: dict[int, Score], text: Text) -> bool:
    times, sides = text.once(timeline), text.once(teams)
    if parse(text.lines[goal.line].text):
        return goal.line == last.line
    scorers = {player_of(goal), player_of(last)} - {None}
    if times.entry[goal.line] == times.entry[last.line]:
        return times.minute[goal.line] is not None or len(scorers) < 2
    before, now = (stated.get(times.entry[event.line]) for event in (last, goal))
    if before and now:
        return sum(before.goals) == sum(now.goals)
    cried = [_has_headline(event, text) for event in (last, goal)]
    if cried[1] and (cried[0] or before):
        return False
    if cried[0] and times.near(goal.line, last.line, lines=0, minutes=1):
        return True
    agree = len({credited(goal, sides), credited(last, sides)} - {None}) < 2 and len(scorers) < 2
    return agree and times.near(goal.line, last.line, lines=3, minutes=2)


def _has_headline(goal: Event, text: Text) -> bool:
    """Whether a live blog's entry opens by shouting its goal."""
    times = text.once(timeline)
    opening = unstamped(text.lines[times.entry[goal.line]].text)
    return times.minute[goal.line] is not None and bool(
        CRY.match(opening) or _SHOUT.search(opening)
    )


def _merged(first: Event, again: Event, sides: Teams) -> Event:
    """One goal from two tellings, citing the one that names the scorer."""
    better = isinstance(again, OwnGoal) and isinstance(first, Goal) and player_of(again)
    best, other = (
        (again, first) if better or (player_of(again) and not player_of(first)) else (first, again)
    )
    side = credited(other, sides)
    if side and best is again and not better and credited(best, sides) not in (None, side):
        return first  # a headline knows the side better than a sentence of many names
    team = team_of(best) or (sides.other(side) if isinstance(best, OwnGoal) else side)
    return changed(
        best, team=team, assist=getattr(best, "assist", None) or getattr(other, "assist", None)
    )


def _undoes(review: Event, goal: Event, text: Text) -> bool:
    """Whether a review concerns this goal: the feed seldom tells the goals that it rules out."""
    times = text.once(timeline)
    wording = text.lines[review.line].text
    if not times.near(goal.line, review.line, lines=8, minutes=5):
        return False
    if _STANDS.search(wording) or not _REVIEW.search(wording):
        return False
    if parse(text.lines[goal.line].text):
        stated = {score.line: sum(score.goals) for score in text.once(scores)}
        later = [line for line in stated if times.rank[line] >= times.rank[review.line]]
        if not later:
            return player_of(review) == player_of(goal)
        scored = any(isinstance(e, Goal | OwnGoal) for e in parse(text.lines[later[0]].text) or ())
        earlier = [
            total for line, total in stated.items() if times.rank[line] < times.rank[goal.line]
        ]
        before = earlier[-1] if earlier else stated.get(goal.line, 0) - 1
        return stated[later[0]] - scored <= before
    return len({team_of(review), team_of(goal)} - {None}) < 2 or isinstance(goal, OwnGoal)


def _with_scorers(events: list[Event], stated: dict[int, Score], text: Text) -> list[Event]:
    """Give a goal to the side whose stated score it raises, and to the man whose shot it was."""
    times, sides = text.once(timeline), text.once(teams)
    shots = {times.entry[e.line]: e for e in events if isinstance(e, Shot) and player_of(e)}
    tally: Counter[str | None] = Counter()
    settled, spent = [], set()
    for event in events:
        if isinstance(event, Goal | OwnGoal):
            score, shot = stated.get(times.entry[event.line]), shots.get(times.entry[event.line])
            side = _raised(score, tally, sides) if score else None
            if side and side != credited(event, sides):
                team = sides.other(side) if isinstance(event, OwnGoal) else side
                if not (player_of(event) and team_of(event)):
                    event = changed(event, team=team)
                elif times.minute[event.line] is not None and not parse(
                    text.lines[event.line].text
                ):
                    event = Goal(line=event.line, player=None, team=side)
            if shot and not player_of(event) and team_of(event) in (None, team_of(shot)):
                event = changed(event, player=player_of(shot), team=team_of(shot))
            if not team_of(event) and isinstance(event, Goal):
                event = changed(event, team=_side_in_entry(event.line, text))
            if (
                shot
                and player_of(shot) == player_of(event)
                and shot.line != event.line
                and not parse(text.lines[shot.line].text)
            ):
                spent.add(id(shot))
            tally[credited(event, sides)] += 1
        settled.append(event)
    return [event for event in settled if id(event) not in spent]


def _side_in_entry(line: int, text: Text) -> str | None:
    """The side that a goal's entry names most."""
    lines, mentions = text.once(timeline).lines_of(line), text.once(cast).mentions
    named = Counter(m.values["team"] for i in lines for m in mentions[i] if "team" in m.values)
    ranked = [*named.most_common(2), (None, 0), (None, 0)]
    return ranked[0][0] if ranked[0][1] > ranked[1][1] else None


def _raised(score: Score, tally: Counter[str | None], sides: Teams) -> str | None:
    """The one team whose next goal would make this score."""
    home, away = (tally[name] for name in sides.names)
    options = zip(sides.names, [(home + 1, away), (home, away + 1)], strict=True)
    fits = [
        name
        for name, goals in options
        if score.goals in (goals, goals if score.named else goals[::-1])
    ]
    return fits[0] if len(fits) == 1 else None
