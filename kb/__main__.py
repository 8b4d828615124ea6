import sys
from pathlib import Path

# `python -m` puts the current folder first, where a knowledge base's `random.py` would pass for Python's.
if (
    not sys.flags.safe_path
    and Path(sys.path[0]).resolve() == Path.cwd() != Path(__file__).resolve().parents[1]
):
    del sys.path[0]

from kb.cli import main

main()
