"""What users' own checks share: how they declare files, get their input and give their answer."""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

from pydantic import AfterValidator, ConfigDict, Field

from kb.checks.judging import plain
from kb.checks.method import Declaring, Measurement, Verdict

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

MAX_ANSWER_BYTES = 1 << 20

OPEN_VALUES = {"*": "Whatever the code returns."}
OWN_VERDICT = (
    "The answer is true, false, or a mapping of values. In a mapping, `outcome` (`meets`, `fails` or "
    "`inconclusive`) is the verdict and `reasons` explains it; without `outcome`, only `expect` decides."
)


def _reference(text: str) -> str:
    if text and not re.fullmatch(r".+\.py:[^\W\d]\w*", text):
        raise ValueError("write it as path/to/file.py:function")
    return text


Reference = Annotated[str, AfterValidator(_reference)]
"""`tools/file.py:function`, from the root of the knowledge base. It may be empty."""


def file_of(reference: str) -> str:
    return reference.rpartition(":")[0]


class OwnParams(Declaring):
    model_config = ConfigDict(extra="allow")

    timeout: float = Field(600, gt=0, le=1e6, description="Seconds after which the run is an error.")
    seed: int | None = Field(None, description="Passed on to the code, and kept in the record.")

    @property
    def passed_on(self) -> dict[str, Any]:
        """The parameters that are the user's own, and the seed."""
        return {**(self.model_extra or {}), **({} if self.seed is None else {"seed": self.seed})}


@contextmanager
def data_path(inputs: "Inputs") -> Iterator[str]:
    """The file for the user's code: `data` itself, or a CSV of the rows that the check selects."""
    if inputs.is_whole_file:
        yield inputs.data
        return
    with tempfile.TemporaryDirectory(prefix="kb-rows-") as folder:
        inputs.table.write_csv(Path(folder, "rows.csv"))
        yield str(Path(folder, "rows.csv"))


def variables(data: str, params: OwnParams) -> dict[str, str]:
    return {"KB_DATA": data, "KB_PARAMS": json.dumps(params.passed_on)}


def measurement(name: str, answer: Any) -> Measurement:
    """Raises ValueError for an answer of any other shape than OWN_VERDICT describes."""
    if isinstance(answer, bool):
        return Measurement({}, "meets" if answer else "fails", [] if answer else [f"{name} answered false"])
    if not isinstance(answer, Mapping):
        raise ValueError(f"{name} answered {answer!r:.60}. Answer true, false, or a mapping of values")
    values = plain(answer)
    if len(json.dumps(values)) > MAX_ANSWER_BYTES:
        raise ValueError(f"{name} answered with over 1 MiB of values. Return summaries")
    stated, verdict, reasons = "outcome" in values, values.pop("outcome", None), values.pop("reasons", [])
    if stated and verdict not in get_args(Verdict):
        raise ValueError(f"{name} gave the outcome {verdict!r:.60}. Give meets, fails or inconclusive")
    reasons = [str(reason) for reason in (reasons if isinstance(reasons, list) else [reasons])]
    if verdict != "fails" and (
        undefined := [key for key in values if values[key] is None and answer.get(key) is not None]
    ):
        return Measurement(values, "inconclusive", [f"{', '.join(undefined)} is NaN or infinite", *reasons])
    return Measurement(values, verdict, reasons)
