"""Why a card has its status. A reason is data, so that the site can link and translate it."""

from dataclasses import dataclass

TIMINGS = {"frozen": "frozen before the run", "amended": "amended", "post-hoc": "post hoc"}

SENTENCES = {
    "gate": "{gate} on {card} is {state}",
    "check-gate": "its check {check} waits for {gate} on {card}, which is {state}",
    "lapsed": "since {reviewer} signed, {change}",
    "rejected": "{reviewer} rejected it: {note}",
    "signed": "{gate} was signed by {reviewer} on {date}",
    "self-reviewed": "{gate} was signed by an author of the card",
    "too-few": "{gate} has {have} of the {need} sign-offs that it needs",
    "advisory": "model-reviewed: {reviewer} {verdict} it, which clears nothing",
    "void": "the review by {reviewer} doesn't count: {why}",
    "damaged": "a ledger record of {card} is damaged",
    "drift": "{card} doesn't say what {origin} says",
    "origin-gone": "{card} was projected from {origin}, which is gone",
    "fails": "{check} fails: {why}",
    "fails-out-of-scope": "{check} fails, but doesn't match the claim's scope in {keys}: {why}",
    "fails-synthetic": "{check} fails on synthetic data, which can't contradict this claim: {why}",
    "contradicts": "{card} contradicts it",
    "conflict": "it is in the open conflict {card}",
    "contradicts-inherited": "{card} contradicts {origin}, which this claim supersedes or repeats",
    "conflict-inherited": "it supersedes or repeats {origin}, which is in the open conflict {card}",
    "counts-while-blocked": "{card} waits for a review, and counts against the claim meanwhile",
    "objection-excused": "{card} stands against {origin}, which it supersedes. The reason given: {reason}",
    "rests-on-refuted": "it rests on {card}, which a check has contradicted ({path})",
    "stale": "{check} is stale: {why}",
    "not-run": "{check} has not been run",
    "inconclusive": "{check} is inconclusive: {why}",
    "disagree": "current runs of {check} both meet and fail",
    "error": "{check} ended in an error: {why}",
    "no-facet": "no check covers the facet {facet}",
    "meets": "{check} meets",
    "strong": "{check} meets: a {basis} in scope, with a control that fails",
    "weak-basis": "{check} meets, but its basis is {basis}, not real results",
    "weak-scope": "{check} meets, but doesn't match the claim's scope in {keys}",
    "weak-control": "{check} meets, but has no control",
    "weak-side-control": "{check} meets, but its control failed only on the amount of data ({keys})",
    "weak-interval": "{check} meets on these rows, but the interval of {keys} crosses the bound",
    "weak-unwatched": "{check} meets, but kb can't see {why}",
    "amended": "{check} no longer counts: {card} amends it",
    "amended-elsewhere": "{check} still counts: {card} amends it, but tests another claim, scope or facet",
    "failed-deleted": "{check} failed on {date} ({why}), and has since been deleted or renamed",
    "failed-amended": "{check} failed on {date} ({why}), and has since been amended",
    "failed-edited": "{check} failed on {date} ({why}), and has since been changed",
    "failed-same-inputs": "{check} failed on {date} ({why}), on the same data",
    "failed-new-inputs": "{check} failed on {date} ({why}), on earlier data or an earlier method",
    "failed-elsewhere": "{check} failed on {date} ({why}), and still fails",
    "failed-awaits-run": "{check} failed on {date} ({why}), and has no newer result",
    "failed-frozen-data": "{check} failed on {date} ({why}). It is frozen, and its data has since changed",
    "failed-fewer-rows": "{check} failed on {date} ({why}), and has since run on fewer rows",
    "failed-uncounted-data": "{check} failed on {date} ({why}). A file has since changed whose rows kb "
    "can't compare",
    "failed-earlier-data": "{check} failed on {date} ({why}), and has since gone back to older data",
    "failure-inherited": "{check} failed on {card}, and this claim took over its place, words or check",
    "tried-before": "{count} earlier run(s) of {checks} left this claim unsettled, the last on {date}",
    "measured": "{check} is a measurement: it has values and no verdict",
    "number-not-checked": "the statement says {number}, which its checks neither measured nor require",
    "descriptive": "{check} is descriptive: it speaks of these rows only, not of new seeds or tasks",
    "from-snapshot": "the raw files of {check} are absent, so it stands on its snapshot {path}. "
    "`kb run --verify` recomputes it from there",
    "reading": "{check}: {note}",
    "rows": "the data of {check} has changed: {before} rows on {date}, {after} now",
    "failure-holds-here": "that failure stands until a check of this claim `amends` {check} with a `reason`. "
    "A claim that supersedes the other in new words may give the `reason` itself",
    "failure-holds": "that failure stands until {check} or its amendment gives a `reason`, "
    "and tests this claim",
    "failure-explained": "the reason given: {reason}",
    "run-frozen": "{check} ran under {card} (version {version}), frozen before the run",
    "run-amended": "{check} ran under {card} (version {version}), amended, and frozen before the run",
    "run-post-hoc": "{check} ran under {card} (version {version}), post hoc: not frozen beforehand",
    "data-seen": "the data of {check} had already been read before {card} was frozen",
    "frozen": "{card} was frozen by {reviewer} on {date}",
    "frozen-changed": "{card} has changed since it was frozen",
    "protocol-amended": "{origin} has since been amended by {card}",
    "not-frozen": "{card} is not frozen",
    "holdout-sealed": "the holdout of {card} is sealed, and no run has touched it",
    "holdout-unsealed": "the holdout was unsealed under {card} by {reviewer} on {date}",
    "holdout-untouched": "no run has touched the holdout of {card}",
    "holdout-touched": "the holdout of {card} was touched by {check} on {date}, after unsealing",
    "holdout-touched-early": "the holdout of {card} was touched by {check} on {date}, before it was unsealed",
    "reported": "{card} reports it",
    "untested": "no check has run, and no source reports it",
    "stub": "it is a stub",
    "unreadable": "the knowledge base has structural errors, which may hide a failure: see `kb lint`",
}


@dataclass(frozen=True)
class Reason:
    code: str
    details: tuple[tuple[str, str], ...]
    """What fills the sentence. `card`, `check` and `origin` are IDs."""

    def __str__(self) -> str:
        return SENTENCES[self.code].format_map(dict(self.details))


def because(code: str, **details: object) -> Reason:
    return Reason(code, tuple((name, str(value)) for name, value in details.items()))
