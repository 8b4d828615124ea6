"""What the families share: how they name an estimate's values, and tell columns apart."""

from kb.methods.verdicts import Estimate


def require_distinct(*columns: str) -> None:
    """One column in two roles would be compared with itself. An empty name is a role that isn't used."""
    names = [column.casefold() for column in columns if column]
    if repeated := [column for column in columns if names.count(column.casefold()) > 1]:
        raise ValueError(f"column `{repeated[0]}` is named twice, and would be compared with itself")


def value_names(name: str, prefix: str | None = None) -> tuple[str, str, str]:
    """`name`, `name_ci_low` and `name_ci_high`. With the prefix "", the ends are `ci_low` and `ci_high`."""
    prefix = f"{name}_" if prefix is None else prefix
    return name, f"{prefix}ci_low", f"{prefix}ci_high"


def described(name: str, meaning: str, interval: str, prefix: str | None = None) -> dict[str, str]:
    """For `Method.values`."""
    meanings = meaning, f"The low end of {interval} for `{name}`.", "The high end of that interval."
    return dict(zip(value_names(name, prefix), meanings, strict=True))


def values_of(name: str, found: Estimate | None, prefix: str | None = None) -> dict[str, float | None]:
    """For `Measurement.values`."""
    numbers = (found.value, found.low, found.high) if found else (None, None, None)
    return dict(zip(value_names(name, prefix), numbers, strict=True))


def deciding(name: str, found: Estimate, prefix: str | None = None) -> dict[str, Estimate]:
    """For `Measurement.estimates`."""
    return dict.fromkeys(value_names(name, prefix), found)
