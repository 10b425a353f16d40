"""Finds the two teams of a match, and the names that each goes by."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tupletable.authoring import Text, fold
from tupletable.packs.football.feed import parse
from tupletable.packs.football.sentences import unstamped
from tupletable.packs.football.words import is_common

TAG = re.compile(r"(?<=[\w.]) ?\(((?:\d{1,4}\.? )?[^\W\d][^(),;:]{1,40})\)")
LINE_UP = re.compile(
    r"(?P<team>[^():,.!]{0,40}?) ?(?:(?:(?:starting )?(?:xi|line-?up)|subs|substitutes|bench)\b ?"
    r"(?:\([\d -]+\))?|\(\d[\d -]+\)|(?=:(?:[^,;]{3,40}[,;]){9})) ?[:–-] (?P<players>.*[,;].*)",
    re.IGNORECASE,
)
_CAPITALS = r"[A-ZÀ-ÞĀ-Ž][\w&-]{1,25}+"
PROPER = rf"(?<![\w'-]){_CAPITALS}(?: {_CAPITALS}){{0,3}}+"
_MEETS = (
    r"vs?\.?|versus|against|(?:away )?at|at home to|drew with|lost to|gegen|(?:were|are) \w+ed by"
    r"|(?:are |will )?(?:host|welcom|entertain|fac|tak|beat|play|visit)"
    r"(?:e|s|es|ed|ing)?(?: on)?"
)
_PAIRS = [
    (4, re.compile(rf"({PROPER}) \d ?[-–:] ?\d ({PROPER})")),
    (4, re.compile(rf"({PROPER}) \d\d?,? ({PROPER}) \d\d?\b")),
    (2, re.compile(rf"({PROPER}) (?:{_MEETS}) ({PROPER})")),
    (1, re.compile(rf"(?:between|meeting of|zwischen) ({PROPER}) (?:and|und) ({PROPER})")),
]
_HEADLINE = re.compile(
    r"(?:(?:half|full)[ -]?time|ht|ft|g+o+a+l+)\W+"
    r"([^\d:!]{2,40}) \d\d? ?[-–] ?\d\d? ([^\d:!.(,]{2,40})\b",
    re.IGNORECASE,
)
ROLE = (
    r"(?:goal)?keeper|defender|midfielder|striker|forward|winger|captain|skipper|substitute|man"
    r"|(?:full|centre|left|right)-back"
)
_LIKE_A_TEAM = re.compile(
    rf"(?<!and )(?<!, )({PROPER})(?: (?:are|have|were|get|win|take|lead|make|break|come|keep|need"
    rf"|look|force|earn|attack|corner|goal|box|area|defen[cs]e|fans|players|side|bench|manager"
    rf"|coach|boss|end|half|net|pressure|ahead|level|in front|the lead|an? (?:corner|free)"
    rf"|{ROLE})\b"
    rf"|'s (?=[A-Z]))|(?:[Cc]orner|kick|[Pp]enalty|[Gg]oal|\d-\d|back|up) (?:to|for) ({PROPER})"
    rf"|für ((?:\d+\.? |\w+\. )?{PROPER}(?: \d\d)?), \d:\d"
)
_CLUB = re.compile(
    r".+ (?:United|City|Town|Rovers|Athletic|Wanderers|Albion|County|[AFS]{1,2}C)"
    r"|(?:[AFS]{1,2}C|Real|Sporting|Dynamo|Olympique|Inter|Atl[eé]tico) .+"
)
_SIDES = (
    ("home team", "home side", "hosts"),
    ("away team", "away side", "visitors", "visiting side", "visiting team", "guests"),
)
SIDE_WORDS = frozenset(_SIDES[0] + _SIDES[1])
_ANONYMOUS = re.compile(r"\b(?:home|away)\steam\b", re.IGNORECASE)
_SHARED_WORDS = {"fc", "cf", "sc", "ac", "afc", "and", "of", "the", "team", "club", "young", "new"}
_SHORTER = {"manchester": "man", "united": "utd"}
_SURE = 10


@dataclass(frozen=True)
class Teams:
    """At most two teams, the home side first if the text shows which it is."""

    names: tuple[str, ...]
    aliases: dict[str, str]
    """From a folded name."""

    def named(self, name: str | None) -> str | None:
        """The team that a name stands for."""
        if not name:
            return None
        key = fold(name).removeprefix("the ")
        fits = [team for team in self.names if _same(key, fold(team))]
        return self.aliases.get(key) or (fits[0] if len(fits) == 1 else None)

    def other(self, team: str | None) -> str | None:
        if len(self.names) != 2 or team not in self.names:
            return None
        return self.names[team == self.names[0]]


def teams(text: Text) -> Teams:
    """Use through `text.once`."""
    votes: Counter[str] = Counter()
    listed: set[str] = set()
    pairs: list[tuple[str, str]] = []
    for line in text.lines:
        for weight, found in _evidence(line.text):
            names = [name for name in map(_trimmed, found) if name]
            if weight < _SURE and line.text.isupper() and not text.once(_all_capitals):
                continue  # in a headline, every word looks like a name
            votes.update(dict.fromkeys(names, weight))
            listed.update(map(fold, names if weight > _SURE else ()))
            if len(names) == 2:
                pairs.insert(0 if weight > 3 else len(pairs), (names[0], names[1]))
    # An account opens by naming its teams, and goes on naming them.
    for name in re.findall(PROPER, " ".join(line.text for line in text.lines[:2]))[:12]:
        if (name := _trimmed(name)) and text.document.text.count(name.split()[0]) > 2:
            votes[name] += 1
    groups = _grouped(votes, listed)[:2]
    home_known = False
    if len(groups) == 2:
        first, second = ({fold(name) for name in group} for group in groups)
        away = [fold(a) in second for a, b in pairs if {fold(a), fold(b)} <= first | second]
        if "home team" in second or ("home team" not in first and away[:1] == [True]):
            groups.reverse()
        home_known = bool(away) or "home team" in first | second
    return _with_aliases(groups, text, home_known)


def _all_capitals(text: Text) -> bool:
    return text.document.text.isupper()


def _evidence(line: str) -> Iterator[tuple[int, list[str]]]:
    """Names that may be teams, each with a weight. Two together have the home side first."""
    wording = unstamped(line)
    if (told := parse(line)) is not None:
        yield _SURE + 1, [team for event in told if (team := getattr(event, "team", None))]
        if score := re.search(
            r"(?:ends,|begins|goal!) (.+?) \d+, (.+?) \d+(?:\.|$)", wording, re.I
        ):
            yield _SURE + 1, list(score.groups())
        return
    if line_up := LINE_UP.match(wording):
        yield _SURE, [line_up["team"]]
        return
    if headline := _HEADLINE.match(wording):
        home, away = (name.partition(" - ")[0] for name in headline.groups())
        if len(away.split()) <= 4 and (away.istitle() or away.isupper() or wording.islower()):
            yield _SURE, [home, away]
    yield from ((5, [tag[1]]) for tag in TAG.finditer(wording) if wording[tag.end() :][:1] != ":")
    yield from ((2, [name]) for name in _ANONYMOUS.findall(wording) if name.istitle())
    for weight, pattern in _PAIRS:
        yield from ((weight, list(pair)) for pair in pattern.findall(wording))
    yield from ((4 if c else 1, [a or b or c]) for a, b, c in _LIKE_A_TEAM.findall(wording))
    yield from ((1, [name]) for name in re.findall(PROPER, wording) if _CLUB.fullmatch(name))


def _trimmed(name: str) -> str:
    """The name without the ordinary words that a sentence put around it."""
    if anonymous := _ANONYMOUS.search(name):
        return anonymous[0]
    words = name.split()
    if len(words) == 2 and words[0].lower() in {"team", "red"}:
        return name
    shouted = not name.isupper() and words and words[0].isupper() and len(words[0]) > 4
    words = words[1:] if shouted else words
    while words and _is_ordinary(words[0], name):
        del words[0]
    return "" if all(map(is_common, words)) else " ".join(words)


def _is_ordinary(word: str, name: str) -> bool:
    uncapitalised = word.isalpha() and word.islower() and not name.islower()
    return uncapitalised or (is_common(word) and word.lower() != "red")


def _grouped(votes: Counter[str], listed: set[str]) -> list[list[str]]:
    """The spellings of each candidate, best attested first. A feed's names stay apart."""
    groups: list[list[str]] = []
    for name, _ in sorted(
        votes.most_common(40), key=lambda vote: (-vote[1] * len(vote[0].split()), vote[0].lower())
    ):
        key = fold(name)
        homes = [g for g in groups if key in map(fold, g)] or [
            g
            for g in groups
            if _same(key, max(map(fold, g), key=len)) and not {key, fold(g[0])} <= listed
        ]
        if not homes:
            groups.append([name])
        elif len(homes) == 1:
            homes[0].append(name)
    groups.sort(key=lambda group: -sum(votes[name] for name in group))
    groups = [group for group in groups if sum(votes[name] for name in group) > 1]
    return [sorted(g, key=lambda n: (votes[n] < 2, -len(n.split()), -votes[n])) for g in groups]


def _same(first: str, second: str) -> bool:
    """Whether one folded name is the other, shortened: "man city", "psg", "barca"."""
    short, full = sorted((re.findall(r"\w+", first), re.findall(r"\w+", second)), key=len)
    if short == ["".join(word[0] for word in full)] and len(full) > 2:
        return True
    telling = [word for word in short if word not in _SHARED_WORDS]
    return bool(telling) and all(any(_same_word(a, b) for b in full) for a in telling)


def _same_word(first: str, second: str) -> bool:
    short, full = sorted((first, second), key=len)
    clipped = (
        len(short) >= 4
        and len(full) - len(short) > 2
        and full.startswith(short[: max(4, len(short) - 1)])
    )
    return short == full or clipped or _SHORTER.get(full) == short


def _with_aliases(groups: list[list[str]], text: Text, home_known: bool) -> Teams:
    names = tuple(_as_written(_usual(group, text), text) for group in groups)
    claimed = []
    for group, sides in zip(groups, _SIDES, strict=False):
        forms = {fold(name) for name in group}
        words = {
            word for form in forms for word in form.split() if len(word) > 2 and word.isalpha()
        }
        words = {word for word in words - _SHARED_WORDS if not is_common(word)}
        claimed.append((forms, words | set(sides if home_known else ())))
    aliases: dict[str, str] = {}
    for side, (name, (_, loose)) in enumerate(zip(names, claimed, strict=True)):
        theirs = claimed[1 - side][1] if len(names) == 2 else set()
        aliases |= dict.fromkeys(loose - theirs, name)
    for name, (forms, _) in zip(names, claimed, strict=True):
        aliases |= dict.fromkeys(forms, name)
    return Teams(names, aliases)


def _usual(spellings: list[str], text: Text) -> str:
    """The fullest spelling, unless the text prefers its initials."""
    initials = "".join(word[0] for word in re.findall(r"\w+", spellings[0])).upper()
    count = text.document.text.count
    return (
        initials
        if initials in spellings and count(initials) > count(spellings[0])
        else spellings[0]
    )


def _as_written(name: str, text: Text) -> str:
    """A name from a heading in capitals, as the prose writes it."""
    if not name.isupper():
        return name
    spellings = re.findall(re.escape(name), text.document.text, re.IGNORECASE)
    return next((str(s) for s in spellings if not s.isupper() and not s.islower()), name)
