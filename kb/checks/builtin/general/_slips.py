"""Signs that a card asks something else than its author meant. Each gives a note, and changes no verdict."""

from collections.abc import Iterator

from kb.checks.builtin.general._systems import Systems
from kb.checks.inputs import Inputs
from kb.methods.general.claims import Question
from kb.model.selection import Filter


def slips(inputs: Inputs, systems: Systems, question: Question) -> Iterator[str]:
    for name, wanted in inputs.where.items():
        if systems.is_result(name) and wanted != Filter(empty=False):
            yield (
                f"`where` chooses rows by {name}, which is the result itself. So the estimate may be biased, "
                "and says nothing about the other rows"
            )
    limit = max(question.limits.values(), key=abs, default=0.0)
    are_shares = all(system.values.min() >= 0 and system.values.max() <= 1 for system in systems.each)
    if are_shares and 1 < abs(limit) <= 100:
        yield (
            f"all the results lie between 0 and 1, but the claim says {abs(limit):g}. "
            f"If you mean {abs(limit):g}%, write {abs(limit) / 100:g}"
        )
