"""Logged kept indices, or a user's sampler, against the rule of vocabulary dropout."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pydantic import Field

from kb.checks.builtin._criteria import Criteria, counted
from kb.checks.builtin._figures import bars, chart
from kb.checks.builtin._shared import column
from kb.checks.method import Measurement, Method
from kb.checks.own.answers import Reference, file_of
from kb.model.fields import Filled, Many, Model, items, text
from kb.model.records import Figure

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs
    from kb.methods.dropout import DropoutAudit
    from kb.tables import Table

LISTED_INDEX = re.compile(r"-?[0-9]{1,18}")


class Params(Model):
    vocabulary: int = Field(ge=2, le=1 << 24, multiple_of=2, description="The training vocabulary's size.")
    inference: int = Field(ge=1, description="The size of the vocabulary at inference.")
    sampler: Reference = text(
        "`tools/file.py:function`, checked in place of `data`. It is called once a batch as "
        "`function(rng, vocabulary)` with a NumPy Generator, and returns the kept indices."
    )
    files: Many[Filled] = items("Your own files that the sampler imports. An edit makes the run stale.")
    batches: int = Field(default=200, ge=1, le=100_000, description="How many times to call the sampler.")
    seed: int = Field(default=0, ge=0, description="The seed of the sampler's Generator.")
    timeout: float = Field(default=120, gt=0, le=86_400, description="Seconds allowed for all the calls.")
    batch: Filled = column("batch", "The log's column that names the batch.")
    index: Filled = column("index", "The log's column of kept indices, from 0: one a row, or a draw a cell.")


VALUES = {
    "batches": "The number of draws.",
    "kept_min": "The fewest indices in a draw.",
    "kept_max": "The most indices in a draw.",
    "wrong_size": "Draws that don't keep exactly half.",
    "with_repeats": "Draws that hold an index twice.",
    "out_of_range": "Draws with an index outside the vocabulary.",
    "extra_draws": "Draws beyond one a batch, in a log with a draw a cell.",
    "distinct_draws": "The number of different draws.",
    "keep_rate_min": "The lowest share of draws that kept any one index.",
    "keep_rate_max": "The highest share of draws that kept any one index.",
    "p_fresh": "A p-value for draws being independent of earlier ones. It fails at 0.001 or below.",
    "p_uniform": "A p-value for all indices being kept equally often. It fails at 0.001 or below.",
}


def measure(inputs: "Inputs", params: Params) -> Measurement:
    from kb.methods.dropout import FALSE_ALARM, audit_dropout, batches_needed

    criteria = Criteria()
    extra_draws, notes, unwatched = 0, criteria.notes, list[str]()
    if params.sampler:
        audit, unwatched = _sampled(inputs, params)
        notes += [f"the sampler was checked, and {inputs.data} wasn't read"] if inputs.data else []
    else:
        logged, extra_draws = _logged(inputs.table, params)
        audit = audit_dropout(logged, params.vocabulary)

    half, of = params.vocabulary // 2, f"of {audit.batches} draws"
    kept = f"{audit.kept_min}" + (f" to {audit.kept_max}" if audit.kept_max > audit.kept_min else "")
    wrong = f"{audit.wrong_size} {of} don't keep exactly half ({half}): draws keep {kept}"
    criteria.forbid("wrong_size", audit.wrong_size, wrong)
    criteria.forbid("with_repeats", audit.with_repeats, f"{audit.with_repeats} {of} repeat an index")
    outside = f"{audit.out_of_range} {of} have an index outside 0 to {params.vocabulary - 1}"
    criteria.forbid("out_of_range", audit.out_of_range, outside)
    criteria.forbid("extra_draws", extra_draws, f"{extra_draws} {of} belong to a batch that already has one")
    if criteria.condition("half_vocabulary", half, equals=params.inference).outcome == "fails":
        criteria.failures.append(f"half the vocabulary is {half}, but inference uses {params.inference}")
    for name, quality, p in (
        ("p_fresh", "fresh each batch", audit.p_fresh),
        ("p_uniform", "uniform", audit.p_uniform),
    ):
        if p is None:
            notes.append(
                f"whether draws are {quality} is untested: that needs two or more, all proper halves"
            )
        elif criteria.condition(name, p, above=FALSE_ALARM).outcome == "fails":
            criteria.failures.append(f"the draws aren't {quality} (p = {p:.2g}, against {FALSE_ALARM:g})")
    if not criteria.failures:
        needed = batches_needed(params.vocabulary)
        few = f"{audit.batches} batches are too few to judge uniformity; it takes {needed}"
        criteria.need("batches", audit.batches, few, min=needed)

    values = {name: value for name, value in vars(audit).items() if name in VALUES} | {
        "extra_draws": extra_draws,
        "keep_rate_min": audit.times_kept.min() / audit.batches,
        "keep_rate_max": audit.times_kept.max() / audit.batches,
    }
    return replace(
        criteria.measurement(values, _figure(audit), counted(audit.batches, "batches")), unwatched=unwatched
    )


def _sampled(inputs: "Inputs", params: Params) -> tuple["DropoutAudit", list[str]]:
    """The audit of the sampler's draws, and what kb couldn't watch."""
    import numpy as np

    from kb.checks.own.calls import call
    from kb.methods.dropout import audit_dropout

    arguments = params.vocabulary, params.batches, params.seed
    with call(inputs, "kb_sampler", params.sampler, *arguments, timeout=params.timeout) as called:
        draws = (np.frombuffer(raw, kind).reshape(shape) for raw, kind, shape in called.results)
        return audit_dropout(draws, params.vocabulary), called.unwatched


def _logged(table: "Table", params: Params) -> tuple[list[Any], int]:
    """The draws in the order of their batches, and how many of them are a batch's second or later."""
    import numpy as np

    cells = table.texts(params.index)
    if not any(re.search(r"[\s,;\[]", cell) for cell in set(cells)):
        batches = table.split(params.batch)
        return [batches[key].integers(params.index) for key in sorted(batches, key=_natural)], 0
    draws = []
    for row, cell in enumerate(cells):
        words = re.findall(r"[^\s,;\[\]()]+", cell)
        if bad := next((word for word in words if not LISTED_INDEX.fullmatch(word)), None):
            raise ValueError(
                f"{table.place(row)}: {params.index} holds `{bad:.40}`, which is no index. "
                "Log every kept index as a whole number, with none left out for brevity"
            )
        draws.append(np.array(words, dtype=np.int64))
    keys, codes = table.groups(params.batch)
    order = sorted(range(len(draws)), key=lambda row: _natural(keys[codes[row]]))
    return [draws[row] for row in order], len(draws) - len(keys)


def _natural(key: tuple[str, ...]) -> tuple[int, str]:
    """Puts batch 9 before batch 10."""
    return len(key[0]), key[0]


def _figure(audit: "DropoutAudit") -> Figure:
    import numpy as np

    # Bins of whole counts, since uneven ones would draw a comb.
    width = int(np.ptp(audit.times_kept)) // 40 + 1
    bins, counts = np.unique(audit.times_kept // width, return_counts=True)
    shares = (bins * width + (width - 1) / 2) / audit.batches
    series = bars("indices", shares, counts)
    return chart("How often each index was kept", "share of batches", "indices", series, x={"half": 0.5})


METHOD = Method(
    name="vocabulary-dropout",
    version=1,
    summary="Each batch keeps a fresh, uniform half of the vocabulary, as many as inference uses.",
    params=Params,
    values=VALUES,
    measure=measure,
    family="gtrs",
    verdict="It fails when a draw isn't one exact half for its batch, the half differs from the "
    "inference count, or the draws aren't fresh or uniform. With too few batches to show an index that is "
    "never kept, it is inconclusive.",
    functions=("kb.methods.dropout.audit_dropout", "kb.methods.dropout.batches_needed"),
    needs_data=lambda params: not params.sampler,
    code_files=lambda params: [file_of(params.sampler), *params.files] if params.sampler else [],
)
