"""What `make lowest` installs."""

import pytest

from tools.lowest import pins


def project(*dependencies):
    extras = {"a": ["x>=1; python_version >= '3.12'"], "bench": ["y>=2"], "dev": ["ruff", "kb[a]"]}
    return {"name": "kb", "dependencies": dependencies, "optional-dependencies": extras}


def test_each_bound_of_what_users_install_is_pinned():
    assert pins(project("b>=2.1,<3", "c.d[e]<5, >= 4")) == [
        "b==2.1",
        "c.d[e]==4",
        "x==1; python_version >= '3.12'",
    ]


@pytest.mark.parametrize("requirement", ["b", "b<3", "b; python_version >= '3.12'"])
def test_a_dependency_without_a_bound_is_refused(requirement):
    with pytest.raises(SystemExit, match="no lowest version"):
        pins(project(requirement))
