"""The forms of `direct_url.json` are those of PEP 610. tests/test_readme.py has pip write real ones."""

import json
from importlib import metadata

import pytest

from kb.store.installation import installed_from

GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}
WHEEL = {"archive_info": {}}


@pytest.mark.parametrize(
    ("url", "more", "source"),
    [
        ("https://example.org/kb.git", GIT, "git+https://example.org/kb.git@abc123"),
        ("ssh://git@example.org/kb", GIT, "git+ssh://git@example.org/kb@abc123"),
        (
            "https://example.org/a",
            GIT | {"subdirectory": "b"},
            "git+https://example.org/a@abc123#subdirectory=b",
        ),
        ("https://example.org/kb.whl", WHEEL, "https://example.org/kb.whl"),
        ("{top}/my%20wheels/kb.whl", WHEEL, "./my wheels/kb.whl"),
        ("{top}/../kb.whl", WHEEL, ""),
        ("{top}", {"dir_info": {}}, ""),
        ("https://secret@example.org/kb.git", GIT, ""),
        ("https://example.org/kb.whl?token=secret", WHEEL, ""),
        (None, {}, ""),
    ],
)
def test_what_pip_noted(base, tmp_path, monkeypatch, url, more, source):
    if url:
        noted = {"url": url.format(top=base.root.as_uri()), **more}
        (tmp_path / "direct_url.json").write_text(json.dumps(noted))
    monkeypatch.setattr(metadata, "distribution", lambda _: metadata.Distribution.at(tmp_path))
    assert installed_from(base.root / "cards") == source
