"""The names in prose that states values: "Harbour", "Otters" and "Harbour Otters" are one."""

import re
from collections import defaultdict

from tupletable.schemas.text import Text
from tupletable.wording import FUNCTION_WORDS, WORD

_SETTING = re.compile(r"(?:For|At|In|Against|Without|Among) (?:the )?([^,]{1,40}), (?=.*[A-Z])")
_NUMBERED = re.compile(r"\d+[A-Za-z]*(?:[A-Z]|rs)")
"""Names such as "3M" and "49ers"."""
_LONGEST_NAME = 4


def setting(line: str) -> str:
    """The name in an opening such as "For Acme, Bo sold ...": what follows is not about it."""
    found = _SETTING.match(line)
    return found[1] if found and all(map(_is_name, found[1].split())) else ""


def full_names(text: Text) -> dict[str, str]:
    """The whole name for each half of one, where the text uses both halves by themselves.

    So "Acme" stays apart from "Acme Europe", unless that is also called "Europe".
    """
    names = {name for line in text.lines for name in _names(line.text)}
    wholes: dict[str, set[str]] = defaultdict(set)
    for words in names:
        for halves in ((words[:cut], words[cut:]) for cut in range(1, len(words))):
            for half in halves if names.issuperset(halves) else ():
                wholes[" ".join(half)].add(" ".join(words))
    return {half: found.pop() for half, found in wholes.items() if len(found) == 1}


def _names(line: str) -> list[tuple[str, ...]]:
    """The runs of capitalised words."""
    runs: list[list[str]] = []
    end = None
    for word in WORD.finditer(line):
        if _is_name(word[0]) and word[0].lower() not in FUNCTION_WORDS:
            if end is None or line[end : word.start()] != " ":
                runs.append([])
            runs[-1].append(word[0])
            end = word.end()
    return [tuple(run) for run in runs if len(run) <= _LONGEST_NAME]


def _is_name(word: str) -> bool:
    return word[0].isupper() or _NUMBERED.fullmatch(word) is not None
