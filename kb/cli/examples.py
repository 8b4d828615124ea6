"""For the commonest rules, a card that draws the rule by itself, and its mend."""

from typing import NamedTuple


class Example(NamedTuple):
    bad: str
    mended: str


def _example(shared: str, bad: str, mended: str) -> Example:
    return Example(*("\n".join(filter(None, (shared, own))) for own in (bad, mended)))


_CLAIM = "id: CLM-tail\ntitle: Tail cost"
_STATED = f"{_CLAIM}\nstatement: The tail cost is at most 10."
_CONCEPT = "id: CPT-cvar\ntitle: CVaR\ndefinition: The mean of the worst costs."

EXAMPLES = {
    "cycle": _example(_CONCEPT, "broader: [CPT-cvar]", ""),
    "dangling-link": _example(
        _STATED, "notes: Cite this as [[CLM-tial]].", "notes: Cite this as [[CLM-tail]]."
    ),
    "duplicate-key": _example(_CONCEPT, "tags: risk\ntags: safety", "tags: [risk, safety]"),
    "full-width-punctuation": _example(_CONCEPT, "tags: [风险，安全]", "tags: [风险, 安全]"),
    "invalid-id": Example(
        _CONCEPT.replace("CPT-cvar", "CPT-tail risk"), _CONCEPT.replace("cvar", "tail-risk")
    ),
    "invalid-math": _example(_CLAIM, r"statement: $\alhpa$ is 0.9.", r"statement: $\alpha$ is 0.9."),
    "invalid-value": _example("id: PPR-notes\ntitle: Notes on cost", "year: June 2025", "year: 2025"),
    "latex-in-double-quotes": _example(
        _CLAIM, r'statement: "$\tau$ is small."', r"statement: '$\tau$ is small.'"
    ),
    "missing-field": Example(_CLAIM, _STATED),
    "stub": Example(f"{_CLAIM}\nstub: true", _STATED),
    "text-cut": _example(_CLAIM, "statement: Run #3 is over budget.", "statement: 'Run #3 is over budget.'"),
    "unknown-field": _example(_CONCEPT, "alias: [expected shortfall]", "aliases: [expected shortfall]"),
    "wrong-link-kind": _example(_STATED, "concepts: [CLM-tail]", "about: [CLM-tail]"),
    "yaml-syntax": _example(_CLAIM, "statement: In short: it is low.", "statement: 'In short: it is low.'"),
}
