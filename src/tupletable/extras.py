"""Names the extra that a feature needs."""

from importlib.util import find_spec

from tupletable.schemas.errors import UsageError


def require_extra(feature: str, extra: str, *modules: str) -> None:
    """Refuse, with the command that installs them, unless all `modules` are there."""
    if not all(find_spec(module.partition(".")[0]) and find_spec(module) for module in modules):
        raise UsageError(f"{feature} needs an extra: pip install '.[{extra}]' in the checkout")
