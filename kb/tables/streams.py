"""From a file's bytes to its lines."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

MAX_ROW_BYTES = 8_000_000
MAX_UNPACKED_BYTES = 2 << 30
_BLOCK = 1 << 16


def unpack(file: Path, path: str, target: Path) -> Path:
    size = 0
    try:
        with gzip.open(file) as source, target.open("wb") as unpacked:
            while block := source.read(1 << 20):
                size += len(block)
                if size > MAX_UNPACKED_BYTES:
                    raise ValueError(
                        f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit for gzip. "
                        "Unpack it, and name the unpacked file in `data`"
                    )
                unpacked.write(block)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path} can't be unpacked: {error}. Compress it again with gzip") from None
    return target


def blocks_of_lines(file: Path, path: str) -> Iterator[list[str]]:
    """The lines of a text file, some at a time. Any line end becomes LF."""
    done = 0
    try:
        with file.open(encoding="utf-8-sig") as source:
            while block := source.read(_BLOCK):
                block += source.readline(MAX_ROW_BYTES + 1)
                if "\0" in block:
                    raise UnicodeError
                lines = io.StringIO(block).readlines()
                done += len(lines)
                if len(lines[-1].removesuffix("\n").encode()) > MAX_ROW_BYTES:
                    raise ValueError(f"{path}, row {done} is over 8 MB. Keep long texts out of it")
                yield lines
    except UnicodeError:
        with file.open(encoding="utf-8", errors="replace") as source:
            row = next((n for n, line in enumerate(source, 1) if "\ufffd" in line or "\0" in line), 1)
        raise ValueError(f"{path}, row {row}: this isn't UTF-8 text. Save the file as UTF-8") from None
