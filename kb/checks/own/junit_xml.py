"""The tests of a JUnit XML report, and whether its counts bear them out.

The format has no standard. Each way of counting that is accepted here names the writer that uses it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from kb.checks.own.suites import INTERRUPTED, Case, Result

_SUITES = ("testsuites", "testsuite")
_FAULTS: dict[str, Result] = {"failure": "failed", "error": "errors"}
_RESULTS: dict[str, Result] = {**_FAULTS, "skipped": "skipped"}
_RETRIES = ("rerun", "flaky")
_WORST_FIRST = ("failed", "errors", "skipped", "passed")
_MAX_DEPTH = 100


@dataclass
class Report:
    cases: list[Case] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """Why no selection of its tests can meet."""
    disagreements: list[str] = field(default_factory=list)
    """Counts that nothing explains."""
    notes: list[str] = field(default_factory=list)
    """Counts that are explained."""


def read_report(file: Path, name: str) -> Report:
    """Raises ValueError if the file is no JUnit XML. `name` stands for it in messages."""
    parser = ElementTree.XMLParser(target=ElementTree.TreeBuilder(insert_comments=True))
    try:
        root = ElementTree.parse(file, parser).getroot()
    except ElementTree.ParseError as error:
        raise ValueError(f"{name} is cut or is not XML: {error}") from None
    if root.tag not in _SUITES:
        raise ValueError(f"{name} is not JUnit XML: its root is <{root.tag}>")
    report = Report()
    try:
        _read_suite(root, report, root.get("name") == "pytest tests", 0)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    if len(report.cases) < len({_key(case) for case in root.iter("testcase")}):
        report.disagreements.append("it lists a test outside its suites")
    report.disagreements += _against_nodes_summary(root)
    # pytest leaves a nameless test when it is stopped, and one named `internal` when it crashes.
    if any(not test or (group, test) == ("pytest", "internal") for group, test, _ in _keys(root)):
        report.doubts.append(f"{INTERRUPTED}: the report has a test with no name, or a crash of pytest")
    return report


def _key(case: Element) -> tuple[str, str, str]:
    return case.get("classname", ""), case.get("name", "").strip(), case.get("file", "")


def _keys(suite: Element) -> list[tuple[str, str, str]]:
    return [_key(case) for case in suite.iter("testcase")]


def _retries(element: Element) -> int:
    return sum(str(child.tag).startswith(_RETRIES) for child in element.iter())


def _case(element: Element) -> Case:
    name = ".".join(filter(None, (element.get("classname"), element.get("name")))).strip() or "a test"
    for tag, result in _RESULTS.items():
        if (found := element.find(tag)) is not None:
            return Case(name, result, found.get("message") or found.text or "")
    if _retries(element) or element.get("flaky") == "true":
        return Case(name, "skipped", "it was retried")
    if not element.get("name", "").strip():
        return Case(name, "skipped", "it has no name")
    # GoogleTest and CTest say so in attributes.
    ran = (
        element.get("status", "run") in ("run", "passed")
        and element.get("result", "completed") == "completed"
    )
    return Case(name, "passed" if ran else "skipped")


def _count(suite: Element, attribute: str) -> int | None:
    text = suite.get(attribute, "").strip()
    if text and not re.fullmatch(r"[0-9]{1,18}", text):
        raise ValueError(f"{_title(suite)} has {attribute}={text!r:.40}, which is no count")
    return int(text) if text else None


def _title(suite: Element) -> str:
    return "the report" if suite.tag == "testsuites" else f"the suite {suite.get('name', ''):.100}".strip()


def _inner(suite: Element) -> list[Element]:
    return [child for child in suite if child.tag in _SUITES]


def _read_suite(suite: Element, report: Report, by_pytest: bool, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise ValueError(f"its suites are nested over {_MAX_DEPTH} deep")
    by_pytest = by_pytest or suite.get("name") == "pytest"
    elements, counted = suite.findall("testcase"), _count(suite, "tests")
    # Jest lists a `todo` as a pass that took no time, and leaves it out of the count.
    uncounted = 0 if counted is None else len(elements) - counted
    suspects = {e for e in elements if uncounted > 0 and e.get("time", "0") in ("0", "NaN")}
    attempts: dict[tuple[str, str, str], list[Element]] = {}
    for element in elements:
        attempts.setdefault(_key(element), []).append(element)
    for listed in attempts.values():
        case = min(map(_case, listed), key=lambda case: _WORST_FIRST.index(case.result))
        if case.result == "passed" and len(listed) > 1:
            case = Case(case.name, "skipped", "it was retried, or two tests of one suite have this name")
        elif case.result == "passed" and listed[0] in suspects:
            case = Case(
                case.name, "skipped", "it may be a `todo`, as its suite counts fewer tests than it lists"
            )
        report.cases.append(case)
    for inner in _inner(suite):
        _read_suite(inner, report, by_pytest, depth + 1)

    report.disagreements += _unlisted_results(suite)
    if counted is None or counted in _ways_to_count(suite) or 0 < uncounted <= len(suspects):
        return
    total = len(_keys(suite))
    mismatch = f"{_title(suite)} counts {counted} tests and lists {total}"
    if by_pytest and elements and counted > len(attempts):
        report.notes.append(f"{mismatch}, as pytest does when tests have subtests")
    else:
        report.disagreements.append(mismatch)


def _ways_to_count(suite: Element) -> set[int]:
    listed, own, inner = list(suite.iter("testcase")), suite.findall("testcase"), _inner(suite)
    distinct = len({_key(case) for case in own if case.get("name")})
    # Each inner suite answers for its own count.
    below = sum(len(_keys(s)) if (count := _count(s, "tests")) is None else count for s in inner)
    return {
        len(listed),
        len(own) + below,
        distinct + below,  # pytest lists each attempt, and counts a finished test once.
        len(listed) + _retries(suite),  # Surefire 2 counts each attempt.
        len(listed) - sum(case.find("skipped") is not None for case in listed),  # Older pytest and TestNG.
        len(own) + len(inner),  # Node counts an inner suite as one test.
    }


def _unlisted_results(suite: Element) -> Iterator[str]:
    """Writers differ on what is a failure and what an error, so the two are counted together."""
    title, listed = _title(suite), list(suite.iter("testcase"))
    if any(child.tag in _FAULTS for child in suite):
        yield f"{title} has a failure or an error outside its tests"
    failures, retries = _count(suite, "failures"), _retries(suite)
    counted = (failures or 0) + (_count(suite, "errors") or 0)
    faults = sum(child.tag in _FAULTS for case in listed for child in case)
    fewest = len({_key(case) for case in suite.findall("testcase[failure]")})
    fewest += sum(inner.find(".//failure") is not None for inner in _inner(suite))
    if counted > faults + retries or (failures is not None and counted < fewest):
        yield f"{title} counts {counted} failures and errors, and lists {faults}"
    # A skipped test that is listed but not counted does no harm: it is read as skipped.
    skipped = sum(len(case.findall("skipped")) or _case(case).result == "skipped" for case in listed)
    for attribute, most in (
        ("skipped", skipped),
        ("skips", skipped),
        ("disabled", skipped),
        ("flakes", retries),
    ):
        if (count := _count(suite, attribute) or 0) > most:
            yield f"{title} counts {count} as {attribute}, and lists {most}"


def _against_nodes_summary(root: Element) -> Iterator[str]:
    """Node gives its totals in comments. Only they show a test that failed after its subtests passed."""
    comments = (child.text or "" for child in root if not isinstance(child.tag, str))
    found = (re.fullmatch(r" (pass|fail|cancelled) ([0-9]{1,18}) ", text) for text in comments)
    totals = {match[1]: int(match[2]) for match in found if match}
    if len(totals) < 3:
        return
    cases = list(root.iter("testcase"))
    failed = sum(case.find("failure") is not None and case.find("skipped") is None for case in cases)
    parents = sum(suite.find(".//failure") is not None for suite in root.iter("testsuite"))
    if (counted := totals["fail"] + totals["cancelled"]) > failed + parents:
        yield f"the report counts {counted} failed tests, and lists {failed}"
    if totals["pass"] < (passed := sum(_case(case).result == "passed" for case in cases)):
        yield f"the report counts {totals['pass']} passed tests and lists {passed}. Is a `describe` empty?"
