"""Optional dependencies."""

from importlib.util import find_spec

from lexloom.errors import MissingExtraError

_MODULES = {
    "cluster": ["distributed"],
    "documents": ["docx", "pypdfium2", "python_calamine"],
    "sklearn": ["sklearn"],
    "torch": ["torch"],
}


def require_extra(extra: str, feature: str) -> None:
    """Say how to install the extra, if it is missing."""
    if not all(map(find_spec, _MODULES[extra])):
        raise MissingExtraError(
            f"{feature} needs the extra {extra!r}; "
            f"in lexloom's folder run: pip install '.[{extra}]'"
        )
