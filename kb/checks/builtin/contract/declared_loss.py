"""L_declared: the required queries that a policy's declaration leaves out."""

import math
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart
from kb.checks.method import Measurement, Method
from kb.model.fields import Filled, Many, Mapping, Model, pairs, required

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

SHOWN = 50


class Params(Model):
    queries: Mapping[Annotated[float, Field(gt=0)]] = required(
        "Each query that is required, with its weight."
    )
    declared: Many[Filled] = Field(description="The queries that the policy declares it preserves.")
    subsumes: Mapping[Many[Filled]] = pairs("For a query, the others that its answer also answers.")
    max_loss: float = Field(ge=0, description="The most weight that may be left uncovered.")


VALUES = {
    "l_declared": "The total weight of the required queries that no declared one subsumes.",
    "uncovered_share": "`l_declared` as a share of all the weight.",
    "uncovered": "Those queries, heaviest first.",
    "covered_by": "For each of the others, a declared query that subsumes it.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.semantic_losses import declared_loss

    weights = params.queries
    subsumes = {query: sorted(weaker) for query, weaker in params.subsumes.items()}
    result = declared_loss(weights, sorted(params.declared), subsumes)
    ranked = sorted(weights, key=lambda query: (result.covered_by[query] is not None, -weights[query], query))
    uncovered = [query for query in ranked if result.covered_by[query] is None]
    total = math.fsum(weights.values())
    values = {
        "l_declared": result.loss,
        "uncovered_share": result.loss / total,
        "uncovered": uncovered,
        "covered_by": {query: result.covered_by[query] for query in ranked[len(uncovered) :]},
    }
    shown = ranked[:SHOWN]
    series = [
        bars(name, shown, (weights[q] if (q in uncovered) == lost else None for q in shown))
        for name, lost in (("uncovered", True), ("covered", False))
    ]
    figure = chart("The required queries", "query", "weight", *series)
    criteria = Criteria(notes=[f"no declared query subsumes {', '.join(uncovered)}"] if uncovered else [])
    allowed = params.max_loss * (1 + 1e-12)  # Weights of 0.1 and 0.2 are within 0.3.
    criteria.condition("l_declared", result.loss, max=params.max_loss)
    criteria.overrule(outcome="fails" if result.loss > allowed else "meets")
    if result.loss > allowed:
        criteria.failures.append(f"l_declared is {result.loss:.8g}, above max_loss {params.max_loss:g}")
    lax = "max_loss allows every query to be left out, so the check can't fail"
    criteria.need("total_weight", total, lax, above=allowed)
    return criteria.measurement(values, figure, counted(len(weights), "queries"))


METHOD = Method(
    name="declared-loss",
    version=1,
    summary="L_declared: the weight of the required queries that no declared query subsumes.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="contract",
    verdict="Meets when `l_declared` is within `max_loss`, and otherwise fails. "
    "A `max_loss` that allows every query to be left out is inconclusive.",
    functions=("kb.methods.semantic_losses.declared_loss",),
    needs_data=False,
)
