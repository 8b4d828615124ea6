"""An Inspect .eval log: a zip file of JSON, with a header and one member for each sample and epoch."""

import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kb.tables.readers import extras, inspect_samples, json_text
from kb.tables.readers.json_text import Json
from kb.tables.readers.records import Records

MAX_UNPACKED_BYTES = 4 << 30

_ZSTD = 93
_HEADERS = ("header.json", "_journal/start.json")
"""A run that never ended has only the second."""


def read(file: Path, path: str, rows: str) -> Records:
    if rows:
        raise ValueError(f"{path} takes no `rows`: its rows are the samples. Remove `rows` from the check")
    with _opened(file, path) as archive:
        members = [each for each in archive.infolist() if _is_sample(each.filename)]
        # A sample that ran again is added under the same name. Inspect reads the last.
        latest = {each.filename: each for each in members}
        header = next((archive.getinfo(name) for name in _HEADERS if name in archive.namelist()), None)
        if header is None:
            raise ValueError(f"{path} isn't an Inspect log: it has no header.json")
        _require_readable([header, *latest.values()], path)
        notes = []
        if len(latest) < len(members):
            notes.append(f"{len(members) - len(latest):,} earlier attempt(s) at a sample are left out")
        samples = (_member(archive, each, path) for each in latest.values())
        return inspect_samples.table(_member(archive, header, path), samples, path, notes)


def _is_sample(name: str) -> bool:
    return name.startswith("samples/") and name.endswith(".json")


@contextmanager
def _opened(file: Path, path: str) -> Iterator[Any]:
    faults: tuple[type[Exception], ...] = (zipfile.BadZipFile, zlib.error, UnicodeDecodeError)
    faults += (EOFError, OSError, RuntimeError)
    try:
        with zipfile.ZipFile(file) as archive:
            if all(each.compress_type != _ZSTD for each in archive.infolist()):
                yield archive
                return
        zstd, with_zstd = _zstd_modules(path)
        faults += (zstd.ZstdError, with_zstd.BadZipFile)
        with with_zstd.ZipFile(file) as archive:
            yield archive
    except faults as error:
        raise ValueError(
            f"{path} can't be read as an Inspect log: {error}. Wait until the run ends, or copy it again"
        ) from None


def _zstd_modules(path: str) -> tuple[Any, Any]:
    """The zstd module, and a zipfile module that uses it."""
    if sys.version_info >= (3, 14):
        from compression import zstd

        return zstd, zipfile
    else:
        try:
            from backports import zstd
            from backports.zstd import zipfile as with_zstd
        except ImportError:
            raise extras.missing(path, "inspect", "backports.zstd") from None
        return zstd, with_zstd


def _require_readable(members: list[zipfile.ZipInfo], path: str) -> None:
    if sum(each.file_size for each in members) > MAX_UNPACKED_BYTES:
        raise ValueError(
            f"{path} is over {MAX_UNPACKED_BYTES >> 30} GiB unpacked, the limit for Inspect logs. "
            "Export its scores as .csv or .parquet"
        )
    for each in members:
        if each.file_size > json_text.MAX_BYTES:
            raise ValueError(
                f"{path}: {each.filename} is over {json_text.MAX_BYTES >> 20} MiB unpacked, the limit for "
                "one sample. Export the log's scores as .csv or .parquet"
            )
        if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, _ZSTD):
            raise ValueError(f"{path} isn't compressed as Inspect does it. Use the log that Inspect wrote")


def _member(archive: Any, member: zipfile.ZipInfo, path: str) -> Json:
    # zipfile cuts a member to its stated size only after unpacking. Small reads keep that in bounds.
    with archive.open(member) as stream:
        content = b"".join(iter(lambda: stream.read(4096), b""))
    return json_text.parse(content, f"{path} ({member.filename})")
