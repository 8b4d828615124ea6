"""A locale whose encoding isn't UTF-8, under which the bytes of a file's name have two readings."""

import codecs
import locale
import os
import sys


def has_own_encoding() -> bool:
    """ASCII stands for a locale that was never set."""
    return os.name == "posix" and codecs.lookup(locale.getencoding()).name not in ("utf-8", "ascii")


def encoding_advice(path: str) -> str:
    """For a file that wasn't found. Empty when the encoding of its name can't be the cause."""
    if path.isascii() or not has_own_encoding():
        return ""
    own = locale.getencoding()
    used, other, setting = ("UTF-8", own, 0) if sys.flags.utf8_mode else (own, "UTF-8", 1)
    return f"kb read file names as {used}; if this name is in {other}, set PYTHONUTF8={setting}"
