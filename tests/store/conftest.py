import shutil

import pytest

from tests.support import CHECK_FILE, EXAMPLE, Base


@pytest.fixture
def failed(base):
    """The example with a recorded failure."""
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    base.kb("run", code=1)
    return base


@pytest.fixture
def notes(tmp_path):
    """The example as the folder notes/ of a repository, with its table in results/ beside it."""
    notes = Base(shutil.copytree(EXAMPLE, tmp_path / "repo/notes"))
    Base.create(tmp_path / "repo")
    (notes.root / "data").rename(tmp_path / "repo/results")
    notes.edit(CHECK_FILE, "data/", "../results/")
    return notes


@pytest.fixture
def as_submodule(tmp_path):
    def move(base, folder):
        inner = Base.create((base.root / folder).rename(tmp_path / "inner"))
        inner.commit()
        base.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(inner.root), folder)
        base.commit()
        checked_out = Base(base.root / folder)
        checked_out.git("config", "user.name", "Tester")
        checked_out.become("tester@example.org")
        return checked_out

    return move
