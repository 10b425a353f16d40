"""A GBNF grammar for one line's events in the terse notation."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from tupletable.readers.notation import NONE, UNKNOWN, topics, write_value
from tupletable.schemas.event import Event, asked_fields, entity_fields, kind_of
from tupletable.schemas.pack import Pack
from tupletable.schemas.text import Line, Text
from tupletable.wording import WORD

MAX_EVENTS = 16
"""In one line. A small model may otherwise repeat itself until the token limit."""
_MORE = f'("; " event){{0,{MAX_EVENTS - 1}}}'
_LONGEST_RUN = 8
_SCALARS = {int: "int", float: "number", Decimal: "number", bool: '("true" | "false")'}
_COMMON = r"""
int ::= "-"? [0-9]{1,15}
number ::= int ("." [0-9]{1,9})?
text ::= [^ ,;()="?\n] [^,;()="\n]{0,120} | "\"" [^"\\\n]{1,200} "\""
"""


def choices(annotation: Any) -> list[Any]:
    """The values of a `Literal` or an `Enum` field; empty for any other."""
    found: list[Any] = []
    for member in _members(annotation):
        if get_origin(member) is Literal:
            found += get_args(member)
        elif isinstance(member, type) and issubclass(member, Enum):
            found += member
    return found


def is_nullable(annotation: Any) -> bool:
    """Whether a field may be `None`."""
    return NoneType in _members(annotation)


def offered_types(pack: Pack, line: Line, without: str = "") -> list[type[Event]]:
    """The event types that a small model may give for a line."""
    able = pack.expects(line) if pack.expects else map(kind_of, pack.asked_types)
    kinds = set(able) - {without}
    asked = (t for t in pack.asked_types if kind_of(t) in kinds)
    return [t for t in asked if re.search(t.cue, line.text, re.IGNORECASE)]


def line_grammar(pack: Pack, line: Line, text: Text, without: str = "") -> str:
    """Only the pack's events, and for entities only what the text offers.

    `without` rules out one kind, or, as `NONE`, the answer that there is no event.
    """
    rules: dict[str, str] = {}
    groups: dict[str, str] = {}
    spotted = {mention.group for mention in pack.spot(line, text)} if pack.spot else set()
    expected = pack.expects(line) if pack.expects else {}
    calls: list[str] = []
    certain: list[str] = []
    for event_type in offered_types(pack, line, without):
        required, optional = [], []
        for name, field in asked_fields(event_type).items():
            if entity := entity_fields(event_type).get(name):
                if entity.group not in groups:
                    groups[entity.group] = rule = f"entity{len(groups)}"
                    rules[rule] = _either(_entity_values(pack, entity.group, line, text))
                options = [groups[entity.group]]
            elif values := choices(field.annotation):
                options = [_literal(write_value(value)) for value in values]
            else:
                types = [m for m in _members(field.annotation) if m is not NoneType]
                options = [_SCALARS.get(member, "text") for member in types]
            if not field.is_required():
                optional.append(f"{_literal(f'{name}=')} ({' | '.join(options)})")
            else:
                nullable = is_nullable(field.annotation)
                unknown = [_literal(UNKNOWN)] * (
                    nullable and not (entity and entity.group in spotted)
                )
                required.append((" | ".join(options + unknown), nullable))
        arguments = _arguments(required, optional)
        call = f'{_literal(kind_of(event_type) + "(")} {arguments} ")"'
        (certain if expected.get(kind_of(event_type)) else calls).append(call)
    answers = [] if without == NONE and calls else list(map(_literal, topics(pack)))
    if calls:
        rules["event"] = " | ".join(calls)
        answers.append(f"event {_MORE}")
    if certain:
        answers = [' "; " '.join(certain) + f" {_MORE}" * bool(calls)]
    # Some models open every reply with a line break.
    rules["root"] = f'"\\n"? ({" | ".join(answers)})'
    return "\n".join(f"{name} ::= {body}" for name, body in rules.items()) + _COMMON


def _arguments(required: Sequence[tuple[str, bool]], optional: Sequence[str]) -> str:
    """Required values in order, the last of which may be left out if they may be unknown;
    then optional ones in any order, as the line gives them."""
    parts = [f'", " ({value})' if at else f"({value})" for at, (value, _) in enumerate(required)]
    if len(required) > 1 and required[-1][1]:
        parts[-1] = f"({parts[-1]})?"
    if optional:
        keyword = f"({' | '.join(optional)})"
        more = f'(", " {keyword}){{0,{len(optional)}}}'
        parts.append(more if required else f"({keyword} {more})?")
    return " ".join(parts)


def _entity_values(pack: Pack, group: str, line: Line, text: Text) -> Sequence[str]:
    offered = pack.mentions(group, line, text) if pack.mentions else None
    if offered is not None:
        return offered
    sources = text.lines[max(0, line.index - pack.context) : line.index + 1]
    return [run for source in sources for run in word_runs(source.text)]


def word_runs(line: str) -> Iterator[str]:
    """The short runs of words that the notation can hold without quotes."""
    words = list(WORD.finditer(line))
    for at, first in enumerate(words):
        for last in words[at : at + _LONGEST_RUN]:
            run = line[first.start() : last.end()]
            if write_value(run) != run:
                break
            yield run


def _either(values: Sequence[str]) -> str:
    return " | ".join(_literal(write_value(v)) for v in dict.fromkeys(values)) or _literal(UNKNOWN)


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _members(annotation: Any) -> list[Any]:
    """The alternatives of a union, without their `Annotated` marks."""
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [member for part in get_args(annotation) for member in _members(part)]
    return [annotation]
