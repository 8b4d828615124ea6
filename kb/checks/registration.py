"""Whether a run's rules were fixed before its result was known.

Order comes from the ledger, not from clocks.
"""

from typing import Any

from kb.graph import Graph
from kb.model.cards import Check
from kb.model.fingerprint import content_of, digest_of
from kb.model.harmless import ANY_OWN_FIELD, is_harmless_since, says_the_same
from kb.model.meanings import fields_of
from kb.model.records import Binding, Freeze, Registration, Run, Timing
from kb.model.schema import BUILT_IN
from kb.model.wording import reason_in
from kb.review.freezes import Freezes
from kb.status.runs import History
from kb.store.ledger import Ledger

_WORDING = ("title", "authors", "about", "superseded_by", "amends", "reason", "impact", "formerly")


def substance(content: dict[str, Any]) -> dict[str, Any]:
    """The fields of a check that can change its outcome, or what its outcome counts for. An owner's can't."""
    return {
        name: value for name, value in content.items() if name in fields_of(Check) and name not in _WORDING
    }


def register(
    graph: Graph, ledger: Ledger, freezes: Freezes, history: History, binds: Binding, code: list[str]
) -> Registration:
    """The standing of a run that is about to start. The rules are the check's protocol, or else the check."""
    check = history.check
    rules = graph.cards[check.protocol].card if check.protocol else check
    freeze = freezes.standing(rules.id)
    earlier = [entry.record for entry in history.runs if entry.record.outcome != "error"]
    # Deleting a failed check and starting another under a new ID is a rewrite too.
    failed = (
        (entry.record for entry in ledger.every(Run) if entry.record.outcome == "fails") if freeze else ()
    )
    earlier += [
        run for run in failed if run.card not in graph.cards and set(check.verifies) & set(run.verified)
    ]
    now = substance(content_of(check))
    rewritten = [
        run
        for run in earlier
        if substance(run.check) != now or run.differing(binds.files, [*run.code, *code])
    ]
    timing: Timing = "frozen"
    old_reasons = {reason_in(run.check.get("reason", "")) for run in rewritten}
    if freeze is None or (rewritten and reason_in(check.reason) in {"", *old_reasons}):
        timing = "post-hoc"
    elif rewritten or check.amends or getattr(rules, "amends", ""):
        timing = "amended"
    seen = freeze is not None and any(
        entry.record.registration.freeze != freeze.digest and _share_data(entry.record, binds)
        for entry in ledger.every(Run)
    )
    return Registration(
        protocol=check.protocol,
        version=binds.cards[rules.id],
        timing=timing,
        freeze=freeze.digest if freeze else "",
        data_seen=seen,
    )


def _share_data(run: Run, binds: Binding) -> bool:
    return run.outcome != "error" and any(
        run.binds.files.get(path) in binds.files.values() for path in run.data
    )


def timing_of(ledger: Ledger, run: Run) -> Timing:
    """What a run says of itself counts only while the ledger holds the freeze that it names."""
    entry = ledger.get(run.registration.freeze)
    rules = run.check.get("protocol", run.card)
    if entry and isinstance(entry.record, Freeze) and _ran_under(entry.record, run, rules):
        return run.registration.timing
    return "post-hoc"


def _ran_under(freeze: Freeze, run: Run, rules: str) -> bool:
    """The rules may have been re-wrapped between the freeze and the run."""
    fingerprint = run.binds.cards.get(rules)
    if freeze.binds.cards == {rules: fingerprint}:
        return True
    content = run.contents.get(rules, {})
    model = BUILT_IN.model_of(rules)
    # What kb.yaml declared then is not on record, and today's declarations don't change the past.
    same = {
        name: freeze.content[name]
        for name in (content.keys() & freeze.content.keys()) - fields_of(model).keys()
        if says_the_same(ANY_OWN_FIELD, freeze.content[name], content[name])
    }
    return digest_of(content) == fingerprint and is_harmless_since(
        model, freeze.binds.cards.get(rules), freeze.content, content | same
    )
