"""What a card declares for `data-utility`."""

import math
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from kb.checks.builtin.utility import data_consistency, data_diversity, data_legality, trainability
from kb.checks.builtin.utility._utility import KINDS
from kb.checks.method import Method
from kb.model.fields import Filled, Many, Mapping, Model, items, pairs, required, text

MAX_FILES = 1000

METHODS: dict[str, Method[Any]] = {
    "D": data_diversity.METHOD,
    "T": replace(trainability.METHOD, measure=trainability.measure_gain),
    "C": data_consistency.METHOD,
    "L": data_legality.METHOD,
}
NAMES = {"D": "diversity", "T": "trainability", "C": "consistency", "L": "legality"}
SCALED = {
    "D": tuple(f"{kind}s_per_1000h" for kind in KINDS),
    "T": ("delta_pp",),
    "C": data_consistency.MEASURES,
}
"""The raw values that need a normaliser."""


class Seeds(trainability.Params):
    data: str = required("The path of the table of seeds.")


class Normaliser(Model):
    zero: float = Field(description="The raw value that scores 0.")
    full: float = Field(description="The raw value that scores 1.")


class Params(Model):
    protocol_version: str = required("The version of the protocol that the report follows, such as v1.")
    diversity: data_diversity.Params | None = Field(
        default=None, description="The parameters of `data-diversity`, or `{}`. Left out, D isn't measured."
    )
    trainability: Seeds | None = Field(
        default=None, description="The parameters of `trainability`, and `data`, the path of its table."
    )
    consistency: data_consistency.Params | None = Field(
        default=None, description="The parameters of `data-consistency`. Left out, C isn't measured."
    )
    legality: data_legality.Params | None = Field(
        default=None, description="The parameters of `data-legality`, or `{}`. Left out, L is unknown."
    )
    normalisers: Mapping[Normaliser] = pairs(
        "`{zero, full}`, the raw values that score 0 and 1, for each of "
        + ", ".join(f"`{name}`" for names in SCALED.values() for name in names)
        + "."
    )
    weights: Mapping[Annotated[float, Field(ge=0)]] = pairs(
        "Weights for all of D, T, C and L that sum to 100, in place of 25, 40, 15 and 20."
    )
    package: Many[Filled] = items("The files of the data package, for the report's sha256 manifest.")
    logs: Many[Filled] = items("The watchdog logs of the training runs, which the report hashes.")
    base_model: str = text("The base model of T, with its version.")
    benchmark: str = text("The benchmark of T, and whether it is simulated.")
    limitations: Many[Filled] = items("Further limitations for the report to state.")

    @model_validator(mode="after")
    def _can_be_summed(self) -> Self:
        if self.weights and (
            set(self.weights) != set(NAMES) or not math.isclose(sum(self.weights.values()), 100)
        ):
            raise ValueError("weights must name all of D, T, C and L, and sum to 100")
        known = [name for names in SCALED.values() for name in names]
        for name, ends in self.normalisers.items():
            if name not in known:
                raise ValueError(f"normalisers names {name}, which is none of {', '.join(known)}")
            lower_is_better = name in SCALED["C"]
            if ends.full == ends.zero or (ends.full < ends.zero) != lower_is_better:
                side, better = ("below", "lower") if lower_is_better else ("above", "higher")
                raise ValueError(
                    f"the normaliser of {name} needs full {side} zero, because {better} is better"
                )
        if len(self.package) + len(self.logs) > MAX_FILES:
            raise ValueError(f"package and logs may name {MAX_FILES} files. Name archives of them")
        return self

    def declared(self) -> dict[str, Any]:
        """The parameters of each dimension that is to be measured, by its letter."""
        return {letter: own for letter, name in NAMES.items() if (own := getattr(self, name)) is not None}

    def tables(self) -> list[str]:
        """The tables that are read besides the check's own `data`."""
        paths = [path for letter, own in self.declared().items() for path in METHODS[letter].data_files(own)]
        return paths + ([self.trainability.data] if self.trainability else [])
