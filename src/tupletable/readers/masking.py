"""A line's shape: the line with its names and numbers taken out."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

NUMBER, WORD = "\0#", "\0w"
OPEN = 5
"""This many different words in one place show that any word may stand there."""

_TOKEN = re.compile(r"(\d++(?:[.:,/-]\d++)*+)|(\w++(?:(?!'s\b)['.@-]\w++)*+)|'s\b|\S")
_ABBREVIATED = re.compile(r"(?:\b[A-Z]|\b[JS]r)\.\Z")
_PLAIN_NUMBER = re.compile(r"\d++(?:\.\d++)?")
_STEM = 5
_LONGEST = 60

Token = tuple[str, int, int]


@dataclass(frozen=True)
class Masked:
    """`shape` is the line's tokens with a mark for each slot; `values` fill the slots."""

    shape: tuple[str, ...]
    values: tuple[str, ...]

    @property
    def slots(self) -> list[str]:
        """The mark of each slot."""
        return [token for token in self.shape if token.startswith("\0")]

    def with_words(self) -> "Masked":
        """The narrower shape in which only numbers vary."""
        values = iter(self.values)
        pairs = [(t, next(values) if t.startswith("\0") else t) for t in self.shape]
        return Masked(
            tuple(value if token == WORD else token for token, value in pairs),
            tuple(value for token, value in pairs if token.startswith(NUMBER)),
        )


class Masker:
    """Masks lines for one pack.

    A word of the pack's own rules ("failed", "Rebound") is never masked, and numbers
    on different sides of a number in the rules ("over 500 ms") make different shapes.
    """

    def __init__(self, rules: str) -> None:
        self._stems = {word[:_STEM] for word in re.findall(r"[^\W\d_]+", rules.casefold())}
        self._bounds = sorted({float(number) for number in _PLAIN_NUMBER.findall(rules)})
        self._words: dict[int, set[str]] = defaultdict(set)

    def mask(self, lines: Iterable[str]) -> list[Masked]:
        """Mask numbers, names, and plain words where many different ones have stood."""
        cut = [(line, self._tokens(line)) for line in lines]
        places = [list(self._places(tokens)) for _, tokens in cut]
        for (_, tokens), found in zip(cut, places, strict=True):
            for at, place in found:
                if len(self._words[place]) < OPEN:
                    self._words[place].add(tokens[at][0])
        masked = []
        for (line, tokens), found in zip(cut, places, strict=True):
            varied = {at for at, place in found if len(self._words[place]) >= OPEN}
            shape = tuple(WORD if at in varied else token[0] for at, token in enumerate(tokens))
            marks = zip(shape, tokens, strict=True)
            masked.append(Masked(shape, tuple(line[s:e] for m, (_, s, e) in marks if m[0] == "\0")))
        if len(self._words) > 200_000:
            self._words.clear()
        return masked

    def _tokens(self, line: str) -> list[Token]:
        tokens: list[Token] = []
        for is_name, run in groupby(_TOKEN.finditer(line.replace("\0", " ")), self._is_name):
            matches = list(run)
            if is_name:
                tokens.append(
                    (WORD, matches[0].start(), matches[-1].end() - (matches[-1][0] == "."))
                )
            else:
                tokens += [(self._mark(m[1]) if m[1] else m[0], *m.span()) for m in matches]
        return tokens

    def _is_name(self, match: re.Match[str]) -> bool:
        word = match[2]
        if match[0] == ".":  # as in "T.J. Ford"
            return bool(_ABBREVIATED.search(match.string, max(0, match.end() - 3), match.end()))
        return bool(word) and self._is_free(word) and not (word.isalpha() and word.islower())

    def _is_free(self, word: str) -> bool:
        return word.casefold()[:_STEM] not in self._stems

    def _mark(self, number: str) -> str:
        plain = number.replace(",", "")
        if not self._bounds or not _PLAIN_NUMBER.fullmatch(plain):
            return NUMBER
        value = float(plain)
        return f"{NUMBER}{bisect_left(self._bounds, value) + bisect_right(self._bounds, value)}"

    def _places(self, tokens: list[Token]) -> Iterable[tuple[int, int]]:
        """Each plain word's position, and a hash of all that surrounds it."""
        shape = tuple(token for token, _, _ in tokens)
        for at, token in enumerate(shape if len(shape) <= _LONGEST else ()):
            if token.isalpha() and self._is_free(token):
                yield at, hash((shape[:at], shape[at + 1 :]))
