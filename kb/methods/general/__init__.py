"""Everyday claims: one figure (`value`), an estimate (`estimate`) and a comparison (`compare`)."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kb.methods.general.notebook import compare, estimate, value

__all__ = ["compare", "estimate", "value"]


def __getattr__(name: str) -> Any:
    """On first use, because lint imports `claims` from here and must not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from kb.methods.general import notebook

    return getattr(notebook, name)
