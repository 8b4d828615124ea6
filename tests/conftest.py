import os
import shutil

import pytest
from hypothesis import settings

from tests.support import EXAMPLE, Base

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_git_settings():
    """No test sees the developer's name, keys or hooks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("KB_DEBUG", "1")
        # Not addresses, so a test that starts no stand-in can't reach the real services.
        patch.setenv("KB_ARXIV_URL", "none")
        patch.setenv("KB_DOI_URL", "none")
        yield


@pytest.fixture
def base(tmp_path):
    """A copy of tests/example in a new git repository, used as reviewer@example.org."""
    shutil.copytree(EXAMPLE, tmp_path / "base")
    return Base.create(tmp_path / "base")


@pytest.fixture
def signed(base):
    """The example, signed and projected."""
    base.sign()
    base.kb("project", "FRM-2506.06664", code=0)
    return base


def pytest_make_parametrize_id(val, argname):
    """Bytes may hold the time, as gzip's do, and parallel workers must agree on each test's name."""
    return argname if isinstance(val, bytes) else None
