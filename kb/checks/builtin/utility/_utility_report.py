"""The report of `data-utility`: a front page, then the protocol's six parts."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from kb.checks.builtin.utility._utility import narrowed_by, synonyms
from kb.checks.builtin.utility._utility_params import METHODS, NAMES, SCALED, Params
from kb.checks.method import Measurement
from kb.methods.utility.report import Cell, Grid, Report, Section
from kb.methods.utility.score import DEFAULT_WEIGHTS
from kb.model.selection import Filter

if TYPE_CHECKING:
    from kb.checks.inputs import Inputs

MAX_SYNONYMS = 200
Parts = Mapping[str, Measurement]


def build_report(
    inputs: "Inputs", params: Params, values: Mapping[str, Any], parts: Parts, gaps: list[str]
) -> Report:
    version = f"The check declares that it follows protocol {params.protocol_version}."
    return Report(
        front=_front(params, values, parts, gaps),
        parts=[
            Section(id="protocol", title="Protocol version", notes=[version], tables=[]),
            _measurements(inputs, params, parts),
            _hashes(inputs, "manifest", "sha256 manifest of the package", "package", params.package),
            _hashes(inputs, "logs", "Hashes of the watchdog logs", "logs", params.logs),
            _limitations(params, parts, gaps),
            _readback(inputs, params, parts),
        ],
    )


def _front(params: Params, values: Mapping[str, Any], parts: Parts, gaps: list[str]) -> Section:
    notes, weights = [], values["weights"]
    if values["weights_changed"]:
        shown = (f"{letter} {weights[letter]:g} (default {DEFAULT_WEIGHTS[letter]:g})" for letter in NAMES)
        notes.append(f"The weights were changed: {', '.join(shown)}.")
    if values["veto"]:
        notes.append("U is 0 by veto. The package is for internal research and development only.")
        notes += [f"L: {reason}." for reason in parts["L"].reasons]
    elif values["utility"] is None:
        notes.append("U has no value.")
    else:
        notes.append(f"U is {values['utility']:.6g} of 100.")
    notes += gaps
    if values["veto"] is None:
        notes.append("Legality is unknown, so the package is not cleared for paid delivery.")
    if "T" in parts:
        notes.append(_seeds(parts["T"]))
    if "C" in parts and parts["C"].values["concentrated"]:
        share = parts["C"].values["top_collector_share"]
        notes.append(f"Concentration warning for C: one collector made {share:.1%} of the trajectories.")
    absent = {"sha256 manifest": not params.package, "log hashes": not params.logs}
    notes += [f"The report lacks its {part}." for part, lacking in absent.items() if lacking]
    rows = [[f"{letter}, {name}", weights[letter], values[f"{name}_score"]] for letter, name in NAMES.items()]
    table = Grid(title="Weights and scores", columns=["dimension", "weight", "score, 0 to 1"], rows=rows)
    return Section(id="front", title="Data utility report", notes=notes, tables=[table])


def _seeds(part: Measurement) -> str:
    return f"T rests on n = {part.values['seeds']} seeds with a control, and is the lowest gain among them."


def _measurements(inputs: "Inputs", params: Params, parts: Parts) -> Section:
    how = {
        "D": "D counts distinct labels, once synonyms are merged, and scales them to 1,000 hours.",
        "T": "T is the trained success rate minus the control's, at the lowest seed.",
        "C": "C averages three measures over the tasks that have two collectors or more. Lower is better.",
        "L": "L is the mean of the rates that apply. Any rate below 1 is a veto.",
    }
    notes = [how[letter] if letter in parts else f"{letter} is not measured." for letter in NAMES]
    if c := params.consistency:
        notes.append(
            f"KL is {c.direction}, on at most {c.bins} bins by rank, with {c.smoothing:g} added to each."
        )
    notes.append("U sums weight × score. The score of D, T or C is the mean of its normalised values.")
    tables = [
        Grid(
            title=f"{letter}, {NAMES[letter]}",
            columns=["value", "measured"],
            rows=[[name, part.values[name]] for name in METHODS[letter].values if _scalar(part, name)],
        )
        for letter, part in parts.items()
    ]
    if "T" in parts:
        arms, numbers = ("trained", "control", "positive"), ("delta_pp", "ci_low", "ci_high")
        rows = [
            [
                row["seed"],
                *(row[arm] and "{}/{}".format(*row[arm]) for arm in arms),
                *(row[n] for n in numbers),
            ]
            for row in parts["T"].values["per_seed"]
        ]
        tables.append(Grid(title="Every seed", columns=["seed", *arms, *numbers], rows=rows))
    ends = params.normalisers
    scales: list[list[Cell]] = [
        [name, ends[name].zero, ends[name].full]
        for names in SCALED.values()
        for name in names
        if name in ends
    ]
    if scales:
        tables.append(Grid(title="Normalisers", columns=["value", "scores 0 at", "scores 1 at"], rows=scales))
    if (d := params.diversity) and d.synonyms:
        merges: list[list[Cell]] = [
            [kind, *pair] for kind, pairs in synonyms(inputs, d).items() for pair in pairs
        ]
        tables.append(
            Grid(title="Synonyms", columns=["kind", "label", "canonical"], rows=merges[:MAX_SYNONYMS])
        )
        if len(merges) > MAX_SYNONYMS:
            notes.append(
                f"Of {len(merges)} synonyms, {MAX_SYNONYMS} are shown. Deliver {d.synonyms} for the rest."
            )
    return Section(id="measurements", title="Raw values and their computation", notes=notes, tables=tables)


def _scalar(part: Measurement, name: str) -> bool:
    return name in part.values and not isinstance(part.values[name], list)


def _hashes(inputs: "Inputs", part: str, title: str, param: str, paths: list[str]) -> Section:
    notes = [] if paths else [f"Missing: the check names no files in its parameter {param}."]
    return Section(id=part, title=title, notes=notes, tables=_digests(inputs, "Files", paths))


def _digests(inputs: "Inputs", title: str, paths: Iterable[str]) -> list[Grid]:
    rows: list[list[Cell]] = []
    for path in sorted(set(paths)):
        if (inputs.root / path).is_dir():
            raise ValueError(f"{path} is a folder. Name its files, or an archive of them")
        if not (inputs.root / path).exists():
            raise ValueError(f"the report hashes {path}, which is absent. A snapshot can't stand in for it")
        with (inputs.root / path).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        rows.append([path, (inputs.root / path).stat().st_size, digest])
    return [Grid(title=title, columns=["path", "bytes", "sha256"], rows=rows)] if rows else []


def _limitations(params: Params, parts: Parts, gaps: list[str]) -> Section:
    notes = []
    if "T" in parts:
        notes += [
            f"T holds for one base model: {params.base_model or 'not declared'}.",
            f"T holds for one benchmark: {params.benchmark or 'not declared'}. "
            "A gain in simulation doesn't establish one on a real robot.",
            _seeds(parts["T"]),
        ]
    standing = {
        "D": "D compares only between packages of like size that share a catalogue.",
        "C": "The protocol sets no pass mark for C.",
        "L": "L summarises the flags in the collection manifest. It inspects no video and no consent form.",
    }
    notes += [note for letter, note in standing.items() if letter in parts]
    if params.normalisers:
        notes.append("The normalisers are the check's own. U compares only under the same ones and weights.")
    notes += [f"{letter}: {reason}." for letter, part in parts.items() for reason in part.reasons]
    notes += gaps + [f"Declared: {limitation}" for limitation in params.limitations]
    return Section(id="limitations", title="Limitations", notes=notes, tables=[])


def _readback(inputs: "Inputs", params: Params, parts: Parts) -> Section:
    notes = [
        "Get the knowledge base with this check's card and every file that this report lists.",
        "Run sha256sum on each file, and compare the result with the hash given here.",
        "Run kb run --verify. It recomputes the values, and reports any that differ from the record.",
        "To check U by hand, place each raw value on the line between its normaliser's ends, hold it within "
        "0 and 1, average within each dimension, and sum weight × score.",
    ]
    if inputs.where:
        kept = ", ".join(f"{column} = {_wanted(value)}" for column, value in sorted(inputs.where.items()))
        notes.append(f"D, C and L cover only the rows of {inputs.data} with {kept}.")
    notes += [
        f"The card's `{name}` chooses the rows of {inputs.data}."
        for name in narrowed_by(inputs)
        if name != "where"
    ]
    paths = params.tables() + (list(inputs.table.rows_by_file) if parts.keys() - {"T"} else [])
    tables = _digests(inputs, "The tables that were read", paths)
    return Section(id="readback", title="How to recompute", notes=notes, tables=tables)


def _wanted(value: str | list[str] | Filter) -> str:
    """An entry of `where`, as a card would write it."""
    plain = value.model_dump(by_alias=True, exclude_defaults=True) if isinstance(value, Filter) else value
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)
