"""Composes labelled matches from the phrases in `phrases/`, and prints them.

A phrase file has sections. Under `[name]` are alternatives for `{name}`, parted by " | " or lines.
Under `[name 12]` are incidents, drawn with that weight: `sentence => events`, several joined by
" // ". `<a|b>` is a choice; `is/was` and `fire+` follow the match's tense. $a, $b and $c play
for $T; $x, $y and the goalkeeper $k play for $U; $M is a manager. An event names a player
or a team: `shot(a)`.
"""

import random
import re
from collections import defaultdict
from pathlib import Path

MATCHES, INCIDENTS = 100, 38
TEAMS = ("Home Team", "Away Team")
chance = random.Random(0)
phrases: dict[str, list[str]] = defaultdict(list)
weights: dict[str, int] = {}
unused: dict[str, list[str]] = defaultdict(list)


def load() -> None:
    for path in sorted(Path(__file__).with_name("phrases").glob("*.txt")):
        for row in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if heading := re.fullmatch(r"\[(\w+)(?: (\d+))?\]", row):
                name = heading[1]
                weights.update({name: int(heading[2])} if heading[2] else {})
            else:
                phrases[name] += [row] if name in weights else row.split(" | ")


def draw(name: str) -> str:
    """Each alternative comes once before any comes twice."""
    if not unused[name]:
        unused[name] = chance.sample(phrases[name], len(phrases[name]))
    return unused[name].pop()


def expand(template: str, past: bool) -> str:
    while (done := re.sub(r"\{(\w+)\}", lambda m: draw(m[1]), template)) != template:
        template = done
    while "<" in template:
        template = re.sub(r"<([^<>]*)>", lambda m: chance.choice(m[1].split("|")), template)
    template = re.sub(r"([\w']+)/([\w']+)", lambda m: m[1 + past], template)
    return re.sub(r"([A-Za-z]+)\+", lambda m: inflect(m[1], past), template)


def inflect(verb: str, past: bool) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + ("ied" if past else "ies")
    if past:
        doubled = re.fullmatch(r"[^aeiou]+[aeiou][bdgmnpt]", verb.lower())
        return verb.removesuffix("e") + verb[-1] * bool(doubled) + "ed"
    return verb + ("es" if re.search(r"(?:s|sh|ch|x|z)$", verb) else "s")


def incident(past: bool, article: str) -> list[str]:
    """The labelled lines of one incident."""
    ours, theirs = chance.sample(TEAMS, 2)
    cast = {"T": ("?", ours), "U": ("?", theirs)}
    for letters, team in (("abc", ours), ("xyk", theirs)):
        numbers = chance.sample(range(1, 15), 3)
        for letter, number in zip(letters, numbers, strict=True):
            cast[letter] = f"Player{number + 20 * TEAMS.index(team)}", team

    def named(mark: re.Match[str]) -> str:
        if mark[1] == "M":
            return chance.choice(["the manager", "the coach", "Kovalenko", "Ferreira"])
        player, team = cast[mark[1]]
        return article + team if player == "?" else f"{player}({team})"

    def labelled(call: re.Match[str]) -> str:
        player, team = cast[call[2]]
        return f"corner({team})" if call[1] == "corner" else f"{call[1]}({player}, {team})"

    [name] = chance.choices(list(weights), list(weights.values()))
    lines = []
    for part in draw(name).split(" // "):
        wording, _, events = part.partition(" => ")
        wording = " ".join(re.sub(r"\$(\w)", named, expand(wording, past)).split())
        wording = re.sub(r" ([,.!?])", r"\1", wording[0].upper() + wording[1:])
        wording += "" if wording[-1] in '.!?"' else chance.choice("....!")
        events = re.sub(r"(\w+)\((\w)\)", labelled, events)
        lines.append(f"{wording} => {events or 'none'}")
    return lines


def main() -> None:
    load()
    for number in range(MATCHES):
        print(f"## composed-{number}")
        past, article = chance.random() < 0.35, chance.choice(["", "the "])
        stamped = chance.random() < 0.15
        for minute in range(1, 2 * INCIDENTS, 2):
            print(f"{minute}' " * stamped + "\n".join(incident(past, article)))


if __name__ == "__main__":
    main()
