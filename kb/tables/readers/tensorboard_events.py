"""The scalars of a TensorBoard event file, one row each, in the order in which they were logged."""

import struct
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kb.tables.cells import listed, shown
from kb.tables.readers import extras
from kb.tables.readers.columns import require_few_rows
from kb.tables.readers.records import Records
from kb.tables.readers.tensorboard_frames import CutShort, damaged, frames

MAX_BYTES = 4 << 30

_LAYOUTS = {
    1: ("<f", "float_val"),
    2: ("<d", "double_val"),
    3: ("<i", "int_val"),
    9: ("<q", "int64_val"),
}
"""For the codes of float32, float64, int32 and int64: how a tensor packs one, and the field that lists it."""


def read(file: Path, path: str, rows: str) -> Records:
    if rows:
        raise ValueError(f"{path} takes no `rows`. Choose a curve with `where: {{tag: {rows}}}`")
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(
            f"{path} is over {MAX_BYTES >> 30} GiB, the limit for event files. Export its scalars as CSV"
        )
    log = _Log(path)
    try:
        for event in _events(file, path):
            log.add(event)
    except CutShort:
        log.is_cut = True
    return log.records()


def _events(file: Path, path: str) -> Iterator[Any]:
    try:
        import google_crc32c
        from google.protobuf.message import DecodeError

        # Only the message types. TensorBoard's own loaders import TensorFlow, and stop quietly at damage.
        from tensorboard.compat.proto.event_pb2 import Event
    except ImportError:
        raise extras.missing(path, "tensorboard", "tensorboard google-crc32c") from None
    with file.open("rb") as stream:
        for offset, content in frames(stream, path, google_crc32c.value):
            try:
                yield Event.FromString(content)
            except DecodeError:
                raise damaged(path, offset) from None


class _Log:
    def __init__(self, path: str) -> None:
        self.path = path
        self.is_cut = False
        self._tags: list[str] = []
        self._steps = array("q")
        self._values: list[float] = []
        self._times = array("d")
        self._others: Counter[str] = Counter()
        self._spellings: dict[str, str] = {}
        self._plugins: dict[str, str] = {}

    def add(self, event: Any) -> None:
        for entry in event.summary.value:
            # One copy of a tag serves all of its rows.
            tag = self._spellings.setdefault(entry.tag, entry.tag)
            value = self._scalar(entry)
            if value is None:
                self._others[tag] += 1
                continue
            require_few_rows(len(self._tags) + 1, self.path)
            self._tags.append(tag)
            self._steps.append(event.step)
            self._values.append(value)
            self._times.append(event.wall_time)

    def _scalar(self, entry: Any) -> float | None:
        if entry.HasField("simple_value"):
            return float(entry.simple_value)
        # A writer may name the plugin only in a tag's first event.
        if plugin := entry.metadata.plugin_data.plugin_name:
            self._plugins[entry.tag] = plugin
        plugin = self._plugins.get(entry.tag, "")
        if not entry.HasField("tensor") or plugin not in ("", "scalars"):
            return None
        value = _only_number(entry.tensor)
        if value is None and plugin:
            raise ValueError(
                f"{self.path}: a scalar of {shown(entry.tag)} isn't one number of 32 or 64 bits. "
                "Log it as a Python float"
            )
        return value

    def records(self) -> Records:
        columns: dict[str, Any] = {
            "tag": self._tags,
            "step": self._steps,
            "value": self._values,
            "wall_time": self._times,
        }
        return Records(
            list(columns),
            len(self._tags),
            lambda name: list(map(str, columns[name])),
            lambda index: f"scalar {index + 1} ({self._tags[index]} at step {self._steps[index]})",
            [f"{self.path}: {note}" for note in self._notes()],
        )

    def _notes(self) -> Iterator[str]:
        if self.is_cut:
            yield "the last record is cut short and is left out. Training was killed, or is still running"
        # No error, since writers leave such files beside the real ones, where a pattern finds them.
        if not self._tags:
            yield "it holds no scalars"
        if self._others:
            yield f"{self._others.total():,} non-scalar event(s) are left out: {listed(self._others)}"
        steps = defaultdict(list)
        for tag, step in zip(self._tags, self._steps, strict=True):
            steps[tag].append(step)
        repeats = +Counter({tag: len(each) - len(set(each)) for tag, each in steps.items()})
        if repeats:
            yield f"{repeats.total():,} row(s) repeat an earlier step of {listed(repeats)}. All are kept"


def _only_number(tensor: Any) -> float | None:
    if tensor.dtype not in _LAYOUTS or any(axis.size != 1 for axis in tensor.tensor_shape.dim):
        return None
    layout, field = _LAYOUTS[tensor.dtype]
    numbers = getattr(tensor, field)
    if len(tensor.tensor_content) == struct.calcsize(layout):
        numbers = struct.unpack(layout, tensor.tensor_content)
    return numbers[0] if len(numbers) == 1 else None
