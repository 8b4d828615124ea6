"""Templates that were compiled once. The preview makes new Jinja environments at each save."""

from jinja2.bccache import Bucket, BytecodeCache


class _InMemory(BytecodeCache):
    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        """Not the file's path, which may be a temporary one. Jinja compares the sources too."""
        return name

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


OURS, THEMES = _InMemory(), _InMemory()
"""Apart, since the code depends on an environment's settings, such as whether it escapes."""
