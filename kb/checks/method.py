"""What a method declares, and what it returns."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from kb.methods.verdicts import Estimate, Verdict
from kb.model.cards import Bound
from kb.model.fields import Filled, Many, Model, items
from kb.model.records import Condition, Figure, Units

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

__all__ = ["SCRIPTS", "Declaring", "Measurement", "Method", "Verdict"]

P = TypeVar("P", bound=Model)

SCRIPTS = (".py", ".sh", ".r", ".jl", ".m", ".js", ".pl", ".rb")


@dataclass(frozen=True)
class Measurement:
    values: Mapping[str, Any]
    """JSON values. What can't be computed is None, with the cause in `reasons`."""
    verdict: Verdict | None = None
    """The method's own verdict. `inconclusive` lets the check fail by `expect`, but never meet."""
    reasons: list[str] = field(default_factory=list)
    figure: Figure | None = None
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    """The interval that decides an `expect`, under the names of its estimate and of its ends.

    Without an entry, the values `X_ci_low` and `X_ci_high` are the interval of `X`.
    """
    conditions: list[Condition] = field(default_factory=list)
    """Those behind the method's own verdict. A verdict that they don't explain becomes one more."""
    unwatched: list[str] = field(default_factory=list)
    """What may have decided the result, and kb could neither see nor bind. It keeps a check weak."""
    states_result: bool = False
    """The first of `reasons` says the result in a sentence, and stays first whatever `expect` adds."""
    units: Units | None = None
    members: Callable[[str], Mapping[str, Estimate]] | None = None
    """Where one value stands for several baselines or groups: each one's own. `expect` must hold for all."""


class UndeclaredReadError(ValueError):
    def __init__(self, program: str, paths: list[str]) -> None:
        shown = ", ".join(paths[:10])
        super().__init__(
            f"{program} read {shown}, which the check doesn't declare. "
            "List code under `files` and data under `inputs`"
        )
        self.unwatched = [f"changes to {shown}, which a later run read"]


class Declaring(Model):
    """Parameters of a method that runs, or reports on, the user's own code."""

    files: Many[Filled] = items("Further files or folders of code. A change to one makes the run stale.")
    inputs: Many[Filled] = items("Further files or folders of data. A change to one makes the run stale.")


def _no_files(params: Any) -> Iterable[str]:
    return ()


@dataclass(frozen=True)
class Method(Generic[P]):
    name: str
    version: int | str
    """Raised whenever results change, which makes earlier runs stale."""
    summary: str
    params: type[P]
    values: Mapping[str, str]
    """The name and meaning of each value. `*` in a name stands for any text."""
    measure: Callable[["Inputs", P], Measurement]
    """Raises ValueError, with the cause, for input that it can't use."""
    family: str = ""
    """The manual's page on it: docs/methods/<family>.md."""
    verdict: str = ""
    """When it meets, fails and is inconclusive by itself. Empty when only `expect` decides."""
    functions: tuple[str, ...] = ()
    """The dotted names of its estimators, for use in a notebook."""
    needs_data: Callable[[P], bool] | bool = True
    """Whether the check must name `data`."""
    data_files: Callable[[P], Iterable[str]] = _no_files
    """Paths of further data that the parameters name."""
    code_files: Callable[[P], Iterable[str]] = _no_files
    """Paths of the user's code that the parameters name."""
    reports_on_code: bool = False
    """Its `data` is a report on a run of that code elsewhere. So changed code needs a new report."""
    summaries: Mapping[str, str] = field(default_factory=dict)
    """For a column, a regular expression for the labels of total rows that the method sets aside itself."""
    own_control: Callable[["Inputs", P, Mapping[str, Bound]], Measurement | None] | None = None
    """Measures a known-bad case that it makes from the check's own rows, for a check with no `control`.

    It gets the check's `expect`, by which its measurement is judged too. None means that it can make none.
    """

    def returns(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.values)
