"""An Inspect log as a table, with one row for each sample and epoch that the run planned.

A sample that is missing, failed or unscored has a row with empty scores. So no method can use the others
until the card leaves those rows out, where readers see it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kb.tables.cells import listed, shown
from kb.tables.readers.columns import Columns, require_few_rows
from kb.tables.readers.inspect_scores import number, scores_of
from kb.tables.readers.json_text import Json, cell, list_in, mapping_in, printable
from kb.tables.readers.records import Records

MAX_SCORES = 1000

_OWN_COLUMNS = ("id", "epoch", "task", "model", "status")

_Key = tuple[str, str]
"""A sample's ID and epoch."""


def is_log(document: Json) -> bool:
    run = mapping_in(document, "eval")
    return isinstance(document, dict) and "version" in document and {"task", "model", "dataset"} <= set(run)


def table(header: Json, samples: Iterable[Json], path: str, notes: Sequence[str] = ()) -> Records:
    if not isinstance(header, dict) or not is_log(header):
        raise ValueError(f"{path} isn't an Inspect log: its header names no task, model and dataset")
    log = _Log(header, path)
    for sample in samples:
        log.add(sample)
    return log.records(notes)


def _column_name(scorer: str, part: str) -> str:
    name = f"{scorer}.{part}" if part else scorer
    is_taken = name.casefold() in _OWN_COLUMNS or name.startswith("metadata.")
    return f"scores.{name}" if is_taken else name


class _Log:
    def __init__(self, header: dict[str, Json], path: str) -> None:
        self._path = path
        self._run = mapping_in(header, "eval")
        self._results = mapping_in(header, "results")
        self._ending = cell(header.get("status"), path) or "started"
        self._statuses: dict[_Key, str] = {}
        self._scores: dict[str, dict[_Key, str]] = defaultdict(dict)
        self._scorers: set[str] = set()
        self._metadata: dict[_Key, list[tuple[str, str]]] = {}

    def add(self, sample: Json) -> None:
        if not isinstance(sample, dict) or sample.get("id") is None or sample.get("epoch") is None:
            raise ValueError(
                f"{self._path} has a sample without `id` or `epoch`. Use the log that Inspect wrote"
            )
        key = self._text(sample, "id"), self._text(sample, "epoch")
        if key in self._statuses:
            raise ValueError(f"{self._path} has sample {shown(key[0])} twice in epoch {key[1]}")
        self._metadata[key] = [
            (f"metadata.{printable(name)}", cell(value, self._path))
            for name, value in mapping_in(sample, "metadata").items()
            if not isinstance(value, dict | list)
        ]
        if sample.get("invalidation"):
            self._statuses[key] = "invalidated"
            return
        self._statuses[key] = "error" if sample.get("error") else "completed"
        for scorer, part, text in scores_of(sample, self._path):
            self._scorers.add(scorer)
            self._scores[_column_name(scorer, part)][key] = text
        if len(self._scores) > MAX_SCORES:
            raise ValueError(
                f"{self._path} has over {MAX_SCORES:,} kinds of score. Export those that you need as .csv"
            )

    def records(self, notes: Sequence[str]) -> Records:
        if not self._statuses:
            raise ValueError(
                f"{self._path} has no samples, and its status is {shown(self._ending)}. Run the task again, "
                "without --no-log-samples"
            )
        statuses = dict.fromkeys(self._planned(), "missing") | self._statuses
        for scorer in list_in(self._run, "scorers"):
            if (name := self._text(scorer, "name")) and name not in self._scorers:
                self._scores.setdefault(_column_name(name, ""), {})
        task, model = self._text(self._run, "task"), self._text(self._run, "model")
        columns = Columns(self._path)
        for key, status in statuses.items():
            own = zip(_OWN_COLUMNS, (*key, task, model, status), strict=True)
            scores = ((name, cells.get(key, "")) for name, cells in self._scores.items())
            columns.add([*own, *scores, *self._metadata.get(key, ())])
        keys = list(statuses)
        notes = [*notes, *self._gaps(list(statuses.values())), *self._disagreements()]
        return columns.records(
            lambda index: "sample {}, epoch {}".format(*keys[index]),
            [f"{self._path}: {note}" for note in notes],
        )

    def _text(self, node: Json, name: str) -> str:
        return cell(node.get(name), self._path) if isinstance(node, dict) else ""

    def _count(self, node: Json, name: str) -> int:
        return max(int(number(self._text(node, name)) or 0), 0)

    def _planned(self) -> list[_Key]:
        ids = [cell(each, self._path) for each in list_in(self._run.get("dataset"), "sample_ids")]
        epochs = self._count(self._run.get("config"), "epochs") or 1
        require_few_rows(len(ids) * epochs, self._path)
        planned = [(each, str(epoch + 1)) for each in ids for epoch in range(epochs)]
        known = len(self._statuses.keys() | planned)
        if known < self._count(self._results, "total_samples") or (not ids and self._ending != "success"):
            raise ValueError(
                f"{self._path} may lack samples, and doesn't say which. Its status is {shown(self._ending)}. "
                "Finish the run with `inspect eval-retry`, or run the task again"
            )
        return planned

    def _gaps(self, statuses: list[str]) -> Iterator[str]:
        total = len(statuses)
        if self._ending != "success":
            yield f"the run's status is {shown(self._ending)}, not `success`"
        ran = len({name for name, _ in self._statuses})
        if ran < (whole := self._count(self._run.get("dataset"), "samples")):
            yield f"the log holds {ran:,} of the dataset's {whole:,} samples"
        for status in ("missing", "error", "invalidated"):
            if count := statuses.count(status):
                yield f"{count:,} of {total:,} rows have the status `{status}`"
        if not self._scores:
            yield "no sample is scored"
        for name, cells in self._scores.items():
            if len(cells) < total:
                yield f"{total - len(cells):,} of {total:,} rows have no score in {shown(name)}"
            if texts := [text for text in cells.values() if number(text) is None]:
                yield f"{shown(name)} has scores that aren't numbers, and they stay as text: {listed(texts)}"

    def _disagreements(self) -> Iterator[str]:
        """A task may convert scores, or combine epochs, in a way of its own."""
        for stated in list_in(self._results, "scores"):
            scorer, part = self._text(stated, "scorer"), self._text(stated, "name")
            name = _column_name(scorer, part)
            if name not in self._scores:
                name = _column_name(part, "")
            mean = self._mean(name)
            for metric in ("accuracy", "mean"):
                value = number(self._text(mapping_in(stated, "metrics").get(metric), "value"))
                if mean is None or value is None or math.isclose(mean, value, rel_tol=1e-6, abs_tol=1e-9):
                    continue
                reducer = self._text(stated, "reducer")
                how = f" with the reducer {shown(reducer)}" if reducer else ""
                yield f"the log states {metric} {value:.6g}{how}, but the mean of {shown(name)} is {mean:.6g}"

    def _mean(self, name: str) -> float | None:
        """Over samples, each the mean of its epochs, as Inspect has it by default."""
        samples = defaultdict(list)
        for (sample, _), text in self._scores.get(name, {}).items():
            if (value := number(text)) is None:
                return None
            samples[sample].append(value)
        means = [sum(values) / len(values) for values in samples.values()]
        return sum(means) / len(means) if means else None
