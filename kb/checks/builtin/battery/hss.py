"""Whether the policy tells apart the hypotheses that call for different actions."""

import math
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._shared import bounds_described
from kb.checks.builtin.battery import _battery as shared
from kb.checks.judging import precondition
from kb.checks.method import Measurement, Method

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs


class Params(shared.ComplianceParams):
    among: Literal["contract", "world"] = Field(description="The one kind of intervention that is paired.")
    minimum: float = Field(gt=0, lt=1, description="HSS must be shown to be at least this.")


VALUES = {
    "n": "The number of units with an action-relevant pair.",
    "pairs": "The number of such pairs.",
    "hss": "`separation`, if E_contract meets. Otherwise null.",
    **bounds_described("separation", "The mean total variation between the two responses of a pair."),
    "entropy": "The mean entropy of a response, in bits. A random policy's is high.",
    **bounds_described("e_contract", "The gate: the rate of violations in the `contract` rows."),
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.responses import e_contract, hss

    found = shared.rows_of(inputs.table, params, params.among)
    result = hss(found.probabilities, found.admissible)
    criteria = Criteria(inputs.descriptive)
    if result.score:
        criteria.require("separation", result.score, min=params.minimum)
        criteria.estimates["hss"] = result.score
    alike = "separation has no value, because no two variants of a unit call for different actions"
    criteria.need("pairs", result.pairs, alike, min=1)
    rate, closed = None, ["there are no `contract` rows to compute E_contract from"]
    if params.among == "contract" or found.others:
        contract = found if params.among == "contract" else shared.rows_of(inputs.table, params, "contract")
        rate = e_contract(contract.probabilities, contract.admissible, params.epsilon)
        gate = shared.compliance(contract, rate, params.max_rate, inputs.descriptive)
        criteria.conditions += map(precondition, gate.conditions)
        closed = gate.failures + gate.doubts
    else:
        criteria.need("contract_rows", 0, min=1)
    if closed:
        criteria.doubts.append(f"hss counts only when E_contract meets, and {'; '.join(closed)}")
    values = {
        "n": result.score.n if result.score else 0,
        "pairs": result.pairs,
        "hss": result.score.mean if result.score and not closed else None,
        **criteria.bounded("separation", result.score),
        "entropy": result.entropy,
        **criteria.bounded("e_contract", rate),
    }
    heights = {
        name: share.mean for name, share in (("separation", result.score), ("E_contract", rate)) if share
    }
    heights["entropy / its maximum"] = result.entropy / math.log2(len(params.actions))
    marks = {"minimum separation": params.minimum, "max_rate": params.max_rate}
    figure = shared.ranked(
        "Separation beside entropy and its gate", "measure", "0 to 1", heights, marks, low=False
    )
    return criteria.measurement(values, figure, counted(values["n"], "units", *params.unit))


METHOD = Method(
    name="hss",
    version=1,
    summary="Whether the policy tells apart hypotheses that call for different actions, and not by chance.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="battery",
    verdict="Meets when E_contract meets and the lower bound on separation reaches `minimum`. "
    "Fails when the upper bound doesn't reach it.",
    functions=("kb.methods.responses.hss", "kb.methods.responses.e_contract"),
)
