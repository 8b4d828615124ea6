"""The wall time from saving a file until a browser, with no click, shows the new page of `kb serve`."""

import re
import shutil
import subprocess
import threading
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tools.bench.corpus import OWN_PAGE

SAVES = 7
_PAUSE = 1.0
"""Seconds between a page and the next save."""
_CASES = {
    "a claim, on its page": ("cards/s7/CLM-s7-a.yaml", "title: ", "cards/CLM-s7-a.html"),
    "a signed formalization, on its page": ("cards/s7/FRM-s7.yaml", "title: ", "cards/FRM-s7.html"),
    "an own page": (OWN_PAGE, "# ", "notes.html"),
}
"""The file, what stands before its title, and the page."""


def latencies(root: Path, program: Path) -> dict[str, list[float]]:
    """In seconds, by what was saved. The files are put back."""
    command: list[str | Path] = [program, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            site = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            threading.Thread(target=server.stdout.read, daemon=True).start()
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                return {
                    name: _saves(page, root / file, before, site + address)
                    for name, (file, before, address) in _CASES.items()
                }
        finally:
            server.terminate()


def _saves(page: Page, file: Path, before: str, address: str) -> list[float]:
    original, waits = file.read_text("utf-8"), []
    page.goto(address)
    try:
        for number in range(SAVES):
            page.wait_for_timeout(1000 * _PAUSE)
            start = time.perf_counter()
            file.write_text(original.replace(before, f"{before}Save {number} ", 1), "utf-8")
            shown = f"document.querySelector('h1')?.textContent.startsWith('Save {number} ')"
            page.wait_for_function(shown, polling=10)
            waits.append(time.perf_counter() - start)
    finally:
        page.goto("about:blank")
        file.write_text(original, "utf-8")
    return waits
