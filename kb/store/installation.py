"""Where this kb was installed from. pip and uv note that in `direct_url.json` (PEP 610)."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from kb.store.tree import find_top


def installed_from(root: Path) -> str:
    """What `pip install` takes to get this same kb, at the top of `root`'s repository. Empty if unknown.

    A folder says nothing of what it held when kb was installed, so it is no answer.
    """
    from importlib import metadata
    from urllib.request import url2pathname

    try:
        origin = json.loads(metadata.distribution("kb-trace").read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        return ""
    url = origin.get("url", "")
    parts = urlsplit(url)
    # The answer is committed, and these may hold a secret.
    if parts.query or parts.password or (parts.username and parts.scheme != "ssh"):
        return ""
    subfolder = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    if control := origin.get("vcs_info"):
        return f"{control['vcs']}+{url}@{control['commit_id']}{subfolder}"
    if "archive_info" not in origin:
        return ""
    if parts.scheme != "file":
        return f"{url}{subfolder}"
    file, top = Path(url2pathname(parts.path)).resolve(), find_top(root.resolve()) or root.resolve()
    return f"./{file.relative_to(top).as_posix()}" if file.is_relative_to(top) else ""
