"""sign --outdated."""

from pathlib import Path

from kb.app.renewal import ChangeKey, Renewal, begin_renewal
from kb.cli import output
from kb.cli.common import confirmed, warn_if_ignored, work_tree
from kb.errors import Refusal
from kb.status.gates import review_command

_MOST_NAMED = 5


def sign_outdated(gate: str, note: str, key: Path | None, *, ask: bool) -> None:
    renewal = begin_renewal(work_tree(), gate)
    total = len(renewal.lapsed) + len(renewal.left_out)
    if not total:
        output.line(f"{renewal.reviewer.id} has no outdated sign-off at {gate}.")
        return
    for card, why in renewal.left_out.items():
        output.line(f"{card} is left out: {why}. See `{review_command(gate, card)}`")
    signed: list[str] = []
    for entry in renewal.record(_accepted(renewal, ask=ask), note, key):
        if not signed:
            warn_if_ignored(entry.file)
        signed.append(entry.record.card)
    output.line(f"Signed {len(signed)} of {output.count(total, 'outdated review')} as {renewal.reviewer.id}.")
    if signed and (changed := renewal.changed_meanwhile(signed)):
        raise Refusal(f"{_named(changed)} changed while you were reading, and that change is not signed")
    if len(signed) < total:
        hint = ". In a script, confirm with --yes" if renewal.lapsed and not signed else ""
        raise Refusal(f"{output.count(total - len(signed), 'review')} not renewed{hint}")


def _accepted(renewal: Renewal, *, ask: bool) -> set[ChangeKey]:
    changes, accepted = renewal.cards_by_change(), set()
    if changes:
        if renewal.gate.title:
            output.line(f"A sign-off says: {renewal.gate.title}.")
        for item in renewal.gate.checklist:
            output.line(f"  [ ] {item}")
    for number, (key, cards) in enumerate(changes.items(), 1):
        shown = renewal.changes[key]
        output.line((f"Change {number} of {len(changes)}: ", "bold"), str(shown.change))
        output.diffs(shown.diffs, indent=2)
        output.line(f"  It lapsed {output.count(len(cards), 'review')}: {_named(cards)}")
        if not ask or confirmed("Does your sign-off hold with this change?"):
            accepted.add(key)
    return accepted


def _named(cards: list[str]) -> str:
    more = f" and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
    return ", ".join(cards[:_MOST_NAMED]) + more
