"""Refuses options that cannot work, before anything is spent."""

from typing import Any

from pydantic import ValidationError

from tupletable.extras import require_extra
from tupletable.schemas.errors import UsageError
from tupletable.schemas.options import Options
from tupletable.schemas.pack import Pack

_WAYS = ("builtin", "code", "model")
_INTEGRATES = {"checked": _WAYS, "t3": _WAYS, "t3-direct": ("model",)}
_EXTRAS = {"otel": ("otel", "opentelemetry.sdk"), "scheduler": ("dask", "distributed")}


def parse_options(given: dict[str, Any]) -> Options:
    """The options, each valid by itself."""
    try:
        return Options(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "extra_forbidden":
            known = ", ".join(Options.model_fields)
            raise UsageError(f"unknown option '{fault['loc'][0]}': use {known}") from None
        raise UsageError(": ".join(map(str, [*fault["loc"][:1], fault["msg"]]))) from None


def check_options(options: Options, pack: Pack | None) -> None:
    """Refuse options that cannot work together. `pack` is None when it is yet to be planned."""
    readers = options.readers or []
    own = {
        "patterns": pack and pack.patterns,
        "learned": options.learned or (pack and pack.learned),
    }
    whose = f"the pack '{pack.name}'" if pack else "a pack planned from a request"
    if options.readers == []:
        raise UsageError("readers: name at least one of patterns, shapes, learned, model")
    if options.method != "checked" and (set(readers) - {"model"} or options.learned):
        raise UsageError(f"the method '{options.method}' reads with the language model alone")
    if options.integrate and options.integrate not in _INTEGRATES.get(options.method, ()):
        raise UsageError(f"the method '{options.method}' cannot integrate by '{options.integrate}'")
    if options.integrate == "code" and pack and not any(table.main for table in pack.tables):
        raise UsageError(f"{whose} has no fixed tables to write code for")
    for reader in readers:
        if reader in own and not own[reader]:
            raise UsageError(f"{whose} has no '{reader}' reader")
    if options.model in (None, "none"):
        needs = {
            f"the method '{options.method}'": options.method != "checked",
            "planning tables from a request": pack is None,
            f"integrating by '{options.integrate}'": options.integrate in ("code", "model"),
            **{f"the '{reader}' reader": reader not in own for reader in readers},
            f"{whose}, which has no patterns or learned reader,": not any(own.values()),
        }
        if needy := next((what for what, needed in needs.items() if needed), None):
            raise UsageError(f"{needy} needs a language model, but the model is 'none'")
    if options.scheduler and (options.max_calls is not None or options.max_cost is not None):
        raise UsageError("max_calls and max_cost hold in one process only, not with a scheduler")
    for option, (extra, module) in _EXTRAS.items():
        if getattr(options, option):
            require_extra(option, extra, module)
