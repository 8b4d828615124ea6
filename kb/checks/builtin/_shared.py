"""What the families declare alike: parameters, and the values of an estimate."""

from typing import Any

from pydantic import Field, model_validator

from kb.methods.verdicts import Estimate

Ends = tuple[str, str]
TWO_SIDED: Ends = ("ci_low", "ci_high")
ONE_SIDED: Ends = ("lower", "upper")
PERCENTILE = "a 95% percentile bootstrap interval"


def column(default: str, description: str) -> Any:
    """A parameter that names a column, and has a usual name for it."""
    return Field(default=default, min_length=1, description=description)


def require_distinct(*columns: str) -> None:
    """One column in two roles would be compared with itself. An empty name is a role that isn't used."""
    names = [column.casefold() for column in columns if column]
    if repeated := [column for column in columns if names.count(column.casefold()) > 1]:
        raise ValueError(f"column `{repeated[0]}` is named twice, and would be compared with itself")


def distinct(*params: str) -> Any:
    """A model's validator: `require_distinct` on these parameters, which each name a column or a list."""

    def validate(model: Any) -> Any:
        given = (getattr(model, param) for param in params)
        require_distinct(*(name for each in given for name in ([each] if isinstance(each, str) else each)))
        return model

    return model_validator(mode="after")(validate)


def drawing(inputs: Any, params: Any) -> dict[str, Any]:
    """A bootstrap's arguments, from a check's `Inputs` and its parameters `resamples` and `seed`."""
    return {"resamples": params.resamples, "seed": params.seed, "progress": inputs.progress}


def value_names(name: str, prefix: str | None = None, ends: Ends = TWO_SIDED) -> tuple[str, str, str]:
    """`name`, `name_ci_low` and `name_ci_high`. With the prefix "", the ends are `ci_low` and `ci_high`."""
    prefix = f"{name}_" if prefix is None else prefix
    return name, prefix + ends[0], prefix + ends[1]


def described(name: str, meaning: str, interval: str, prefix: str | None = None) -> dict[str, str]:
    """For `Method.values`."""
    meanings = meaning, f"The low end of {interval} for `{name}`.", "The high end of that interval."
    return dict(zip(value_names(name, prefix), meanings, strict=True))


def bounds_described(name: str, meaning: str, kind: str = "The") -> dict[str, str]:
    """The same for one-sided bounds."""
    ends = {f"{name}_{end}": f"{kind} one-sided 95% {end} bound on `{name}`." for end in ONE_SIDED}
    return {name: meaning} | ends


def values_of(
    name: str, found: Estimate | None, prefix: str | None = None, ends: Ends = TWO_SIDED
) -> dict[str, Any]:
    """For `Measurement.values`."""
    numbers = (found.value, found.low, found.high) if found else (None, None, None)
    return dict(zip(value_names(name, prefix, ends), numbers, strict=True))


def deciding(name: str, found: Estimate, prefix: str | None = None) -> dict[str, Estimate]:
    """For `Measurement.estimates`."""
    return dict.fromkeys(value_names(name, prefix), found)
