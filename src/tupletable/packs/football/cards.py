"""Counts each card once, and joins a second booking to the red card that follows it."""

import re

from tupletable.authoring import Event, Text
from tupletable.packs.football.attribution import agree, changed, joined, player_of
from tupletable.packs.football.cast import cast
from tupletable.packs.football.events import Foul, RedCard, SecondYellow, YellowCard
from tupletable.packs.football.feed import parse
from tupletable.packs.football.sentences import STAMP, unstamped
from tupletable.packs.football.timeline import timeline

Card = YellowCard | SecondYellow | RedCard
CARDS = (YellowCard, SecondYellow, RedCard)

_SECOND = re.compile(r"second (?:yellow|book|caution)|two (?:yellow|book)|another yellow", re.I)
_ANOTHER = re.compile(r"\b(?:also|too|another|as well|joins|follows|next)\b", re.I)
_REPLACED = re.compile(r"(?:comes|came|coming|going) off|replace|makes way|made way", re.I)
_CARD = re.compile(r"\bred\b|yellow|card|book|caution|sent off|dismiss", re.I)
_LOOK_BACK, _HERALD = 30, 6
_SQUADS, _TAGGED = 34, 18


def settle_cards(events: list[Event], text: Text) -> list[Event]:
    kept: list[Event] = []
    cards: list[int] = []  # places in `kept`
    for event in events:
        if isinstance(event, CARDS):
            event = _owned(event, kept[-1:], text)
            if _is_official(event.player, text) or _is_substitution(event, text):
                continue
            earlier = [
                at
                for at in cards[-_LOOK_BACK:]
                if agree(kept[at], event) or _heralds(kept[at], event, text)
            ]
            his = [at for at in earlier if event.player and player_of(kept[at]) == event.player]
            if parse(text.lines[event.line].text) is None:
                if _explains(event, [kept[at] for at in cards[-1:]], text):
                    continue
                gone = [at for at in his if not isinstance(kept[at], YellowCard)]
                same = gone or [at for at in earlier if _just_told(kept[at], event, text)]
                booked = any(isinstance(kept[at], YellowCard) for at in his if [at] != same[-1:])
                if same and (kind := _one_card(kept[same[-1]], event, booked)):
                    if _heralds(kept[same[-1]], event, text):
                        kept[same[-1]] = changed(kept[same[-1]], player=None, team=None)
                    kept[same[-1]] = joined(kind, kept[same[-1]], event)
                    continue
                if isinstance(event, RedCard) and _SECOND.search(text.lines[event.line].text):
                    event = joined(SecondYellow, event, event)
            cards.append(len(kept))
        kept.append(event)
    return [_claimed(event, text) if isinstance(event, CARDS) else event for event in kept]


def _claimed(card: Card, text: Text) -> Event:
    """A card that names nobody belongs to the one player whom its blog entry names."""
    times, known = text.once(timeline), text.once(cast)
    if card.player or times.minute[card.line] is None:
        return card
    named = [found for line in times.lines_of(card.line) for found in known.named_in(line)]
    players = {found["player"]: found for found in named if "team" in found}
    return changed(card, **players.popitem()[1]) if len(players) == 1 and not card.team else card


def _owned(card: Card, before: list[Event], text: Text) -> Card:
    """A card read as an outsider's, where the referee shows it to a player, or "he" gets it."""
    if not _is_official(card.player, text):
        return card
    known, words = text.once(cast), set((card.player or "").split())
    longer = [name for name in known.sides if " " in name and set(name.split()) < words]
    if len(longer) == 1:  # a squad's "Ivo Sousa", written out as "Ivo Manuel Sousa Reis"
        return card.model_copy(update={"player": longer[0], "team": known.team_of(longer[0])})
    named = known.named_in(card.line)
    if named and named[0]["player"] == card.player and "team" in named[-1]:
        return card.model_copy(update=named[-1])
    given = re.search(
        rf"\b(?:from|by) (?:referee )?{re.escape(card.player or '')}", text.lines[card.line].text
    )
    if given and named and "team" in named[0]:
        return card.model_copy(update=named[0])
    fouled = [e for e in before if isinstance(e, Foul) and card.line - e.line <= 1]
    if fouled and re.match(r"he\b", text.lines[card.line].text, re.IGNORECASE):
        return card.model_copy(update={"player": fouled[0].player, "team": fouled[0].team})
    return card


def _is_substitution(card: Card, text: Text) -> bool:
    wording = text.lines[card.line].text
    return bool(_REPLACED.search(wording)) and not _CARD.search(wording)


def _is_official(name: str | None, text: Text) -> bool:
    """Whether a card is a manager's: the text gives the squads, and he is in neither."""
    known = text.once(cast)
    complete = len(known.sides) >= _SQUADS or len(known.took_part) >= _TAGGED
    return name is not None and name not in known.sides and complete


def _explains(card: Card, last: list[Event], text: Text) -> bool:
    """Whether a red card is the one that its entry's headline has just shouted."""
    entries = text.once(timeline).entry
    return isinstance(card, RedCard) and any(
        isinstance(red, RedCard)
        and red.player
        and entries[red.line] == entries[card.line]
        and red.line < card.line
        and text.lines[red.line].text.isupper()
        and not _ANOTHER.search(text.lines[card.line].text)
        for red in last
    )


def _heralds(card: Event, again: Event, text: Text) -> bool:
    """Whether a few words such as "Yellow card!" announce the card of a sentence just after."""
    mentions = text.once(cast).mentions
    brief = len(unstamped(text.lines[card.line].text).split()) <= _HERALD
    opens = not mentions[card.line] and brief and STAMP.match(text.lines[again.line].text) is None
    pronoun = re.search(r"\b(?:he|him|his)\b", text.lines[card.line].text, re.IGNORECASE)
    return bool(
        opens
        and not pronoun
        and 0 < again.line - card.line <= 2
        and mentions[again.line]
        and not _ANOTHER.search(text.lines[again.line].text)
    )


def _just_told(card: Event, again: Event, text: Text) -> bool:
    times = text.once(timeline)
    if _heralds(card, again, text):
        return True
    if player_of(card) and player_of(again):
        return times.near(card.line, again.line, lines=2, minutes=2)
    # "Yellow card!" and then whose it is, or the other way round.
    apart = times.rank[again.line] - times.rank[card.line]
    named = bool(player_of(card) or player_of(again))
    return named and 0 < apart <= 2 and times.near(card.line, again.line, lines=2, minutes=0)


def _one_card(card: Event, again: Event, booked: bool) -> type[Event] | None:
    """What two tellings amount to, given whether he had a booking before. None if two cards."""
    kinds = {type(card), type(again)}
    if len(kinds) == 1:
        return type(card)
    if booked:
        return SecondYellow
    return None if isinstance(card, YellowCard) else type(card)
