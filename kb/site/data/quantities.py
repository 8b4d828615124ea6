"""What a condition is about, in a reader's words."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from markupsafe import Markup

from kb.checks.catalogue import builtin_names
from kb.checks.controls import CONTROL
from kb.checks.judging import OWN_VERDICT, quantity_of
from kb.model.records import Condition, Result, Run
from kb.site.data.language import Language
from kb.site.data.values import shown

KBS_OWN = (OWN_VERDICT, CONTROL, "thresholds")
_USERS_CODE = ("python", "command")


class Quantities:
    """Of one result: that of a run, or that of its control."""

    def __init__(self, language: Language, run: Run, result: Result) -> None:
        self._words, self._phrases = language.words, language.phrases
        self._values, self._method = result.values, str(run.check["method"])
        self._params = _mapping(run.check, "params")
        if result is not run:
            self._params |= _mapping(_mapping(run.check, "control"), "params")

    def name(self, condition: Condition) -> str:
        name = quantity_of(condition, self._values)
        is_mean = name == self._method == "cvar" and self._params.get("confidence") in ("0", "0.0")
        return "mean" if is_mean else name

    def subject(self, condition: Condition) -> Markup:
        """Its meaning or else its name, with its group."""
        subject = self.meaning(condition) or Markup(self._words["quantity.other"]).format(
            self.name(condition)
        )
        group = self.group(condition)
        return Markup(self._words["in-group"]).format(subject, group) if group else subject

    def group(self, condition: Condition) -> str:
        """With `per`, a plain value is that of one group. It must not read as that of all the rows."""
        if self._method in ("estimate", "compare") and not (condition.group or condition.precondition):
            table = self._values.get("table")
            if isinstance(table, list) and table[1:] and condition.value is not None:
                return self._words["least-favourable"]
        return self._phrases.text(condition.group)

    def is_kbs_own(self, condition: Condition) -> bool:
        is_stated = condition.name == OWN_VERDICT and condition.name not in self._values
        return is_stated or (condition.precondition and condition.name in KBS_OWN)

    def meaning(self, condition: Condition) -> Markup:
        """kb knows what its own methods measure. A user's `mean` may be anything."""
        if not (_is_built_in(self._method) or self.is_kbs_own(condition)):
            return Markup()
        words, params, name = self._words, self._params, self.name(condition)
        key = "compare.difference-by" if name == "difference" and "by" in params else f"{self._method}.{name}"
        system = self._system(condition)
        return Markup(words.get(f"quantity.{key}") or words.get(f"quantity.{name}", "")).format(
            column=params.get("column") or system,
            system=system,
            statistic=words.get(f"statistic.{params.get('statistic', 'mean')}", ""),
            confidence=params.get("confidence", ""),
        )

    def _system(self, condition: Condition) -> str:
        """Of several baselines, the condition's group names one, or else the values do."""
        if "a" not in self._params:
            return ""
        a, b = self._params["a"], self._params.get("b")
        if isinstance(b, list) and b[1:]:
            b = None if condition.group else self._values.get("baseline")
        return str(a) if b is None else f"{a} − {shown(b)}"


def _mapping(content: Mapping[str, Any], name: str) -> dict[str, Any]:
    """The ledger vouches for the shape of only some fields of a check."""
    return dict(found) if isinstance(found := content.get(name), dict) else {}


@cache
def _is_built_in(method: str) -> bool:
    return method in builtin_names() and method not in _USERS_CODE
