"""Finds what a roster says of a name."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from tupletable.names import fold

_SHORTEST = 3
"""Letters in a short first name, such as "Ben" for "Benjamin"."""


def letters(name: object) -> tuple[str, ...]:
    """A name's words without case, accents or punctuation."""
    words = (
        "".join(filter(str.isalnum, word)) for word in fold(str(name)).replace("-", " ").split()
    )
    return tuple(filter(None, words))


class Directory:
    """Values by name. A part of a name or a short first name finds it, if that leaves no doubt."""

    def __init__(self, entries: Iterable[tuple[object, Any]]) -> None:
        self._whole: dict[str, set[Any]] = defaultdict(set)
        self._by_word: dict[str, list[tuple[set[str], Any]]] = defaultdict(list)
        self._by_surname: dict[tuple[str, ...], list[tuple[str, Any]]] = defaultdict(list)
        for name, value in entries:
            if name is not None and value is not None:
                words = letters(name)
                self._whole["".join(words)].add(value)
                if len(words) > 1 and len(words[0]) >= _SHORTEST:
                    self._by_surname[words[1:]].append((words[0], value))
                for word in words:
                    self._by_word[word].append((set(words), value))

    def get(self, name: object) -> Any:
        """The one value listed for `name`, or None."""
        words = letters(name) if name is not None else ()
        found = self._whole.get("".join(words)) or {
            value
            for word in words
            for listed, value in self._by_word.get(word, ())
            if listed <= set(words) or listed >= set(words)
        }
        found = found or {
            value
            for first, value in self._by_surname.get(words[1:], ())
            if len(words[0]) >= _SHORTEST
            and (first.startswith(words[0]) or words[0].startswith(first))
        }
        return next(iter(found)) if len(found) == 1 else None
