"""Findings in the forms that CI services read. `folder` leads from the repository's top to kb.yaml."""

from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from kb.model.findings import Finding, Place

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def workflow_command(finding: Finding, folder: str) -> str:
    """One line for GitHub Actions, whatever a card's text or a file's name holds."""
    place = finding.place
    properties = {
        "file": folder + place.file,
        "line": place.line,
        "col": place.column,
        "endColumn": place.column + max(place.length - 1, 0),
        "title": finding.rule.name,
    }
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    # The log shows the message alone, so it says where.
    message = f"{folder}{place}: {finding.message}\n{finding.hint}"
    return f"::{finding.severity} {listed}::{message.translate(_IN_MESSAGE)}"


def sarif(findings: list[Finding], folder: str) -> dict[str, Any]:
    """A SARIF 2.1.0 log."""
    examples = {finding.rule.name: finding for finding in findings}
    rules = [
        {
            "id": name,
            "shortDescription": _message(finding.rule.explanation),
            "fullDescription": _message(finding.rule.explanation),
            "help": _message(f"Run `kb explain {name}`."),
            "defaultConfiguration": {"level": finding.severity},
        }
        for name, finding in sorted(examples.items())
    ]
    results = [
        {
            "ruleId": finding.rule.name,
            "level": finding.severity,
            "message": _message(f"{finding.message}\n{finding.hint}"),
            "locations": [{"physicalLocation": _location(finding.place, folder)}],
        }
        for finding in findings
    ]
    tool = {"driver": {"name": "kb", "version": version("kb-trace"), "rules": rules}}
    return {
        "version": "2.1.0",
        "runs": [{"tool": tool, "columnKind": "unicodeCodePoints", "results": results}],
    }


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, `{0}` is a placeholder and `[text](target)` a link."""
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text.replace("{", "{{").replace("}", "}}")}


def _location(place: Place, folder: str) -> dict[str, Any]:
    region = {"startLine": place.line, "startColumn": place.column}
    if place.length:
        region["endColumn"] = place.column + place.length
    uri = quote(folder + place.file, errors="surrogateescape")
    return {"artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"}, "region": region}
