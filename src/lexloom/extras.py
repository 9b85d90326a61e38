"""Optional dependencies. Each extra is named after the module that it brings."""

from importlib.util import find_spec

from lexloom.errors import MissingExtraError


def require_extra(extra: str, feature: str) -> None:
    """Say how to install the extra, if it is missing."""
    if find_spec(extra) is None:
        raise MissingExtraError(
            f"{feature} needs the extra {extra!r}; "
            f"in lexloom's folder run: pip install '.[{extra}]'"
        )
