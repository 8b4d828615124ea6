"""The made-up files are written by TensorBoard's own writer."""

import os
import struct
import subprocess
import sys
from io import BytesIO

import pytest
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

from kb.tables.readers import reader_for, tensorboard_events, tensorboard_frames
from tests.support import PROJECT, shared
from tests.tables.readers.reading import read, rows_of, table

NAME = "events.out.tfevents.1622543341.host.1"


def plugin(name):
    return {"plugin_data": {"plugin_name": name}}


def event(step, tag="loss", **value):
    return Event(step=step, wall_time=1.5, summary={"value": [{"tag": tag, **value}]}).SerializeToString()


def framed(*events):
    stream = BytesIO()
    for each in events:
        RecordWriter(stream).write(each)
    return stream.getvalue()


def read_bytes(folder, content, rows=""):
    (folder / NAME).write_bytes(content)
    return read(folder / NAME, rows)


START = framed(Event(file_version="brain.Event:2").SerializeToString(), event(1, simple_value=0.5))
LAST = framed(event(2, simple_value=0.25))


@pytest.mark.parametrize(("run", "value"), [(1, 1.212090), (2, 2.489091), (3, 3.331873)])
def test_real_runs_give_the_worked_values(run, value):
    [file] = shared(f"data/results/tensorboard/strict/run_{run}").iterdir()
    records = read(file)
    [row] = [row for row in rows_of(records) if (row["tag"], row["step"]) == ("strict/foo", "495")]
    assert (round(float(row["value"]), 6), records.notes) == (value, [])


def test_real_repeats_are_what_tensorboard_itself_loads():
    from tensorboard.compat.tensorflow_stub import errors, pywrap_tensorflow

    [file] = shared("data/results/tensorboard/duplicate_steps/run_1").iterdir()
    reader, expected = pywrap_tensorflow.PyRecordReader_New(str(file)), []
    with pytest.raises(errors.OutOfRangeError):
        while True:
            reader.GetNext()
            loaded = Event.FromString(reader.record())
            expected += [(each.tag, loaded.step, each.simple_value) for each in loaded.summary.value]
    records = read(file)
    assert [(row["tag"], int(row["step"]), float(row["value"])) for row in rows_of(records)] == expected
    repeats = len(expected) - len({row[:2] for row in expected})
    assert f"{repeats} row(s) repeat an earlier step" in records.notes[0]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ({"simple_value": 0.0}, "0.0"),
        ({"simple_value": float("nan")}, "nan"),
        ({"simple_value": 0.1}, "0.10000000149011612"),
        ({"tensor": {"dtype": "DT_FLOAT", "float_val": [0.5]}, "metadata": plugin("scalars")}, "0.5"),
        ({"tensor": {"dtype": "DT_DOUBLE", "double_val": [0.1]}, "metadata": plugin("scalars")}, "0.1"),
        ({"tensor": {"dtype": "DT_FLOAT", "tensor_content": struct.pack("<f", -2)}}, "-2.0"),
        ({"tensor": {"dtype": "DT_INT64", "int64_val": [2**62 + 1]}}, str(2**62 + 1)),
    ],
)
def test_each_way_to_write_a_scalar(tmp_path, value, text):
    records = read_bytes(tmp_path, framed(event(7, **value)))
    assert rows_of(records) == [{"tag": "loss", "step": "7", "value": text, "wall_time": "1.5"}]
    assert (records.place(0), records.notes) == ("scalar 1 (loss at step 7)", [])


def test_other_events_are_counted(tmp_path):
    one = {"dtype": "DT_FLOAT", "float_val": [0]}
    others = framed(
        event(1, "weights", histo={"num": 3}),
        event(1, "text", tensor={"dtype": "DT_STRING", "string_val": [b"1"]}, metadata=plugin("text")),
        event(1, "hparams", tensor=one, metadata=plugin("hparams")),
        event(2, "hparams", tensor=one),
        event(1, "vector", tensor=one | {"tensor_shape": {"dim": [{"size": 3}]}}),
    )
    records = read_bytes(tmp_path, START + others)
    assert records.count == 1
    assert records.notes[0].endswith(
        "5 non-scalar event(s) are left out: `weights`, `text`, `hparams`, `vector`"
    )
    records = read_bytes(tmp_path, others)
    assert records.count == 0 and "no scalars" in records.notes[0]


def test_repeated_steps_are_kept(tmp_path):
    records = read_bytes(tmp_path, START + framed(event(1, simple_value=2), event(1, "acc", simple_value=3)))
    assert table(records)["value"] == ["0.5", "2.0", "3.0"]
    assert records.notes == [f"data/{NAME}: 1 row(s) repeat an earlier step of `loss`. All are kept"]


def test_a_cut_anywhere_in_the_last_record_is_a_note(tmp_path):
    for length in range(1, len(LAST)):
        records = read_bytes(tmp_path, START + LAST[:length])
        assert table(records)["step"] == ["1"] and "cut short" in records.notes[0]


def test_any_changed_byte_is_an_error(tmp_path):
    for at in range(len(START + LAST)):
        content = bytearray(START + LAST)
        content[at] ^= 1 << at % 8
        with pytest.raises(ValueError, match="damaged"):
            read_bytes(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "rows", "message"),
    [
        (b"step,value\n1,2\n", "", "isn't a TensorBoard event file"),
        (START + framed(b"\xff\xff"), "", f"damaged in the record at byte {len(START)}"),
        (START + LAST[:20] + LAST + LAST, "", "damaged"),
        (framed(event(1, tensor={"dtype": "DT_FLOAT"}, metadata=plugin("scalars"))), "", "isn't one number"),
        (START, "loss", "where: {tag: loss}"),
    ],
    ids=range(5),
)
def test_refusals(tmp_path, content, rows, message):
    with pytest.raises(ValueError, match=message):
        read_bytes(tmp_path, content, rows)


@pytest.mark.parametrize(
    ("module", "limit"), [(tensorboard_events, "MAX_BYTES"), (tensorboard_frames, "MAX_RECORD_BYTES")]
)
def test_limits(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    with pytest.raises(ValueError, match="is over"):
        read_bytes(tmp_path, START)


def test_event_files_are_known_by_name():
    for name in (NAME, "a/events.out.tfevents.1.gpu.example.org.7.0.v2", "run.tfevents"):
        assert reader_for(name) is tensorboard_events.read
    assert not reader_for(f"{NAME}.csv") and not reader_for(f"{NAME}/a.bin")


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "google_crc32c", None)
    with pytest.raises(ValueError, match=r"extra `tensorboard`. Run `pip install tensorboard google-crc32c`"):
        read_bytes(tmp_path, START)


def test_extras_load_only_when_needed_and_tensorflow_never(tmp_path):
    (tmp_path / "tensorflow.py").write_text("raise SystemExit('TensorFlow was imported')")
    (tmp_path / NAME).write_bytes(START)
    code = f"""
import pathlib, sys
from kb.tables.readers import reader_for
assert not {{"tensorboard", "google_crc32c", "google.protobuf", "backports.zstd"}} & set(sys.modules)
assert reader_for("{NAME}")(pathlib.Path("{NAME}"), "x", "").count == 1
"""
    environment = os.environ | {"PYTHONPATH": str(PROJECT)}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
