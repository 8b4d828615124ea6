"""The records of a TensorBoard event file. Each is a length, its checksum, the content and its checksum."""

import struct
from collections.abc import Callable, Iterator
from typing import BinaryIO

MAX_RECORD_BYTES = 256 << 20

_HEAD = struct.Struct("<QI")


class CutShort(Exception):
    """The file ends inside a record, as it does when training is killed."""


def damaged(path: str, offset: int) -> ValueError:
    if not offset:
        return ValueError(f"{path} isn't a TensorBoard event file, or its start is damaged. Copy it again")
    return ValueError(f"{path} is damaged in the record at byte {offset:,}. Copy it again")


def frames(stream: BinaryIO, path: str, crc32c: Callable[[bytes], int]) -> Iterator[tuple[int, bytes]]:
    """Each record's offset and content."""

    def checksum(content: bytes) -> int:
        # TFRecord stores the CRC rotated, plus a constant.
        crc = crc32c(content)
        return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF

    offset = 0
    while head := stream.read(_HEAD.size):
        if len(head) < _HEAD.size:
            raise CutShort
        length, stated = _HEAD.unpack(head)
        # This comes first, or a damaged length would pass for a cut and hide the rest of the file.
        if checksum(head[:8]) != stated:
            raise damaged(path, offset)
        if length > MAX_RECORD_BYTES:
            raise ValueError(
                f"{path}: the record at byte {offset:,} is over {MAX_RECORD_BYTES >> 20} MiB. Log large "
                "videos and graphs to another folder"
            )
        content, tail = stream.read(length), stream.read(4)
        if len(tail) < 4:
            raise CutShort
        if checksum(content) != int.from_bytes(tail, "little"):
            raise damaged(path, offset)
        yield offset, content
        offset += _HEAD.size + length + 4
