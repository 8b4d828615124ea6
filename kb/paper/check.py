"""`kb paper check`: each number is current, and each claim is no stronger than its verdict."""

import re
from collections.abc import Iterator

from kb.library import Library
from kb.model.findings import Finding, Level, Place, Rule, in_order
from kb.paper.appendix import appendix_of
from kb.paper.filling import Filled, fill, values_files, values_text
from kb.paper.papers import Papers
from kb.paper.typed import Matches, typed_results
from kb.paper.wording import overstatements
from kb.rules.values import VALUE_UNKNOWN, unchecked_in

VALUE_STALE = Rule("value-stale", Level.ERROR, "A manuscript cites a check whose run is no longer current.")
VALUE_OUTDATED = Rule(
    "value-outdated", Level.ERROR, "A manuscript shows another value or table than the current run gives."
)
CLAIM_NOT_SHOWN = Rule(
    "claim-not-shown", Level.ERROR, "A manuscript states a claim that is neither supported nor consistent."
)
CLAIM_WEAK = Rule(
    "claim-weak", Level.WARNING, "A manuscript states a claim whose checks meet, but not strongly."
)
VALUES_FILE = Rule(
    "values-file",
    Level.WARNING,
    "kb-values.tex is not included, or is not as `kb paper sync` would write it.",
)
NOT_LISTED = Rule(
    "paper-not-listed",
    Level.WARNING,
    "A document beside a manuscript has marks, but kb.yaml doesn't list it.",
)
SHARE_AS_PER_CENT = Rule(
    "share-as-per-cent",
    Level.WARNING,
    "A per cent sign follows a cited value below 1, so a share of 0.87 would read as 0.87%.",
)

_SYNC = "run `kb paper sync`"
_SHARE = re.compile(r"[-−+]?0\.\d+")
_PER_CENT = re.compile(r"(?:[ ~$]|\\[, ])*(?:\\?%|％|per ?cent)")


def check(library: Library, papers: Papers) -> list[Finding]:
    filled = list(fill(library, papers))
    found = [*library.structural_errors, *unfilled(papers, filled), *_out_of_step(library, papers, filled)]
    found += [finding for each in filled if each.use.kind == "claim" for finding in _claim(library, each)]
    found += _shares_as_per_cent(filled)
    for item in appendix_of(library, papers.uses, "en"):
        if item.status:
            found += unchecked_in(library, library.graph.nodes[item.id])
    matches = Matches(library)
    for manuscript in papers.manuscripts:
        found += [finding for page in manuscript.pages for finding in typed_results(matches, page)]
        found += overstatements(library, manuscript)
    for file in papers.unlisted:
        hint = f"run `kb paper sync {file}`. If it is an old draft, move it to another folder"
        found.append(NOT_LISTED.at(Place(file), "this document has marks, and nothing checks them", hint))
    return in_order(found)


def unfilled(papers: Papers, filled: list[Filled]) -> Iterator[Finding]:
    """What no sync can mend."""
    for manuscript in papers.manuscripts:
        yield from manuscript.faults
        yield from (fault for page in manuscript.pages for fault in page.faults)
        if manuscript.values_file and manuscript.uses and not manuscript.loads_values:
            page, use = manuscript.uses[0]
            hint = f"add \\input{{kb-values}} to the preamble of {manuscript.main}"
            yield VALUES_FILE.at(page.place(use.at), "the manuscript doesn't include its values", hint)
    for each in filled:
        if each.cited.state != "current":
            rule = VALUE_STALE if each.cited.state == "stale" else VALUE_UNKNOWN
            rule = CLAIM_NOT_SHOWN if each.use.kind == "claim" else rule
            hint = f"{each.cited.hint}, then `kb paper sync`" if each.cited.awaits_run else each.cited.hint
            yield rule.at(each.page.place(each.use.at), each.cited.why, hint, each.use.cites.check or None)


def _out_of_step(library: Library, papers: Papers, filled: list[Filled]) -> Iterator[Finding]:
    reported = set()
    for each in filled:
        if each.is_in_step or each.use.kind == "claim":
            continue
        reported.add(each.manuscript.values_file)
        if each.cited.state == "current":
            place = each.page.place(each.use.at)
            yield VALUE_OUTDATED.at(place, _outdated(each), _SYNC, each.use.cites.check or None)
    used = {each.manuscript.values_file for each in filled}
    for file, text in values_files(filled, papers).items():
        if file in used - reported and (values_text(library.tree, file) or "").split() != text.split():
            yield VALUES_FILE.at(
                Place(file), "a claim's status or something else in it is out of date", _SYNC
            )


def _outdated(each: Filled) -> str:
    before, after = each.numbers
    if not before:
        return f"this {each.use.kind} has not been written yet"
    if each.use.kind != "value":
        return f"this {each.use.kind} is not that of the current runs"
    if before == after:
        return f"{before} is still marked as stale"
    return f"the manuscript shows {before}, but {each.use.cites.check} now gives {after}"


def _shares_as_per_cent(filled: list[Filled]) -> Iterator[Finding]:
    for each in filled:
        use, text = each.use, each.cited.text
        if use.kind == "value" and _SHARE.fullmatch(text) and _PER_CENT.match(each.page.source, use.at.end):
            form, apart = (r".1\%", "{}") if each.page.is_latex else (".1%", "&nbsp;")
            hint = (
                f"drop the sign, and give the format `{form}`. "
                f"If the value is in per cent already, write `{apart}` before the sign"
            )
            message = f"this reads as {text}%"
            yield SHARE_AS_PER_CENT.at(each.page.place(use.at), message, hint, use.cites.check)


def _claim(library: Library, each: Filled) -> Iterator[Finding]:
    if each.cited.state != "current":
        return
    state, place = library.state(library.graph.current(each.use.cites.check)), each.page.place(each.use.at)
    claim = state.node.id
    if not state.is_shown:
        why = f": {state.reasons[0]}" if state.reasons else ""
        hint = f"see `kb status {claim}`. Until the claim is shown, say only what was measured"
        yield CLAIM_NOT_SHOWN.at(place, f"{claim} is {state.status}{why}", hint, claim)
    elif state.status == "consistent":
        # What kind of evidence it is, is a matter of wording.
        weak = [reason for reason in state.reasons if reason.code.startswith("weak-")]
        for reason in [reason for reason in weak if reason.code != "weak-basis"][:1]:
            hint = "say so in the sentence, or strengthen the check"
            yield CLAIM_WEAK.at(place, f"{claim} is only consistent: {reason}", hint, claim)
