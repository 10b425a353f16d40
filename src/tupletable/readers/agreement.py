"""Whether two readings of a line tell the same."""

from collections.abc import Sequence

from tupletable.names import fold
from tupletable.schemas.event import Event, asked_fields


def same_events(read: Sequence[Event], labelled: Sequence[Event], spotted: bool) -> bool:
    """Whether a reading is the labelled one. A label's `?` accepts any value."""
    left = list(read)
    for event in labelled:
        wanted = {
            n: str(v) for n in asked_fields(type(event)) if (v := getattr(event, n)) is not None
        }
        fits = (
            other
            for other in left
            if other.kind == event.kind
            and all(
                same_value(str(getattr(other, n)), v, loosely=spotted) for n, v in wanted.items()
            )
        )
        if (match := next(fits, None)) is None:
            return False
        left.remove(match)
    return not left


def same_value(first: str | None, second: str | None, *, loosely: bool) -> bool:
    """`loosely`, a short name is the same as the full one that a pack spots."""
    if first is None or second is None:
        return first is second
    short, full = sorted((fold(first).split(), fold(second).split()), key=len)
    return short == full or (loosely and set(short) < set(full))
