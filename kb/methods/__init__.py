"""The estimators: plain functions on arrays, for checks and notebooks alike."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kb.methods.general import compare, estimate, value

__all__ = ["compare", "estimate", "value"]


def __getattr__(name: str) -> Any:
    """On first use, because every command imports `verdicts` from here and must not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from kb.methods import general

    return getattr(general, name)
