import pytest

from tools.bench.editor import editing


@pytest.fixture
def editor(signed):
    with editing(signed.root) as editor:
        yield editor
        assert editor.messages == []
