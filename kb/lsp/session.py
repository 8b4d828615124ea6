"""Keeping an editor's findings current: the edited file's at once, and everyone's when the typing pauses.

The event loop owns the shelf. One worker thread reads the disk and lints copies of the whole.
"""

import asyncio
import gc
import importlib
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from kb.library import Library
from kb.lsp import files
from kb.lsp.files import Reading, Records
from kb.lsp.nearby import findings_near
from kb.lsp.shelf import Shelf, contents
from kb.model.cards import KINDS
from kb.model.findings import Finding
from kb.model.partial import partial
from kb.rules import all_findings
from kb.store.tree import WorkTree

T = TypeVar("T")

PAUSE = 0.3
"""Seconds without a keystroke before the whole pass starts."""
POLL = 1.0
"""The least seconds between two looks at the disk. Polling works with every editor and file system."""
_IDLE = 10.0
_POLL_SHARE = 0.03
"""The most of a core that polling may take."""


class Session:
    """One knowledge base."""

    def __init__(
        self, root: Path, publish: Callable[[str, list[Finding]], None], report: Callable[[Exception], None]
    ) -> None:
        self.root = root
        self.shelf: Shelf | None = None
        self._publish, self._report = publish, report
        self._early: dict[str, str | None] = {}
        """Edits made before the first reading was done."""
        self._shown: dict[str, list[Finding]] = {}
        self._library: Library | None = None
        self._named: set[str] = set()
        self._changes, self._linted, self._collected = 1, 0, 0
        self._edited = time.monotonic()
        self._interval = POLL
        self._worker = ThreadPoolExecutor(1)
        self._refreshing, self._stirred = asyncio.Lock(), asyncio.Event()
        self._watching = asyncio.create_task(self._watch())

    def edit(self, file: str, text: str | None) -> None:
        """None closes the buffer."""
        self._changes += 1
        self._edited = time.monotonic()
        self.stir()
        if self.shelf is None:
            self._early[file] = text
            return
        self.shelf.edit(file, text)
        shown = self._shown.get(file, [])
        self._show(file, findings_near(self.shelf, file, shown) if file in self.shelf.readings else [])

    def stir(self) -> None:
        """Asks for a look at the disk, and a whole pass, after the next pause."""
        self._stirred.set()

    async def loaded(self) -> Shelf:
        if self.shelf is None:
            await self.current()
        assert self.shelf
        return self.shelf

    async def current(self) -> Library:
        """The knowledge base as it is now, with its findings published."""
        # A cancelled request must not leave a change on disk half taken.
        while not await asyncio.shield(self._refresh()):
            pass
        assert self._library
        return self._library

    async def aside(self, work: Callable[..., T], *arguments: Any) -> T:
        """Does slow work without holding up a keystroke."""
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, *arguments)

    async def _watch(self) -> None:
        reported = ""
        while True:
            try:
                await self._refresh()
                reported = ""
            except FileNotFoundError:
                pass  # git removed a folder under the walk, and the next look sees the result.
            except Exception as error:
                if str(error) != reported:
                    self._report(error)
                reported = str(error)
            # The collector stops every thread, so it waits until the author has stopped too.
            if self._collected != self._changes and time.monotonic() - self._edited > _IDLE:
                self._collected = self._changes
                gc.collect()
            wait = self._interval
            with suppress(TimeoutError):
                while await asyncio.wait_for(self._stirred.wait(), wait):
                    self._stirred.clear()
                    wait = PAUSE

    async def _refresh(self) -> bool:
        """False when an edit overtook it."""
        async with self._refreshing:
            shelf = await self._look()
            changes = self._changes
            if self._linted == changes:
                return True
            library, found, self._named = await self.aside(
                _lint, shelf.tree, dict(shelf.readings), shelf.records
            )
            first, self._library = self._library is None, library
            for file in dict.fromkeys([*shelf.buffers, *self._shown, *found]):
                if changes != self._changes:
                    break
                if self._shown.get(file, []) != found.get(file, []) or (first and file in shelf.buffers):
                    self._show(file, found.get(file, []))
                    await asyncio.sleep(0)
            else:
                self._linted = changes
            if first:
                gc.freeze()
            return self._linted == self._changes

    async def _look(self) -> Shelf:
        if self.shelf is None:
            shelf = await self.aside(_first_reading, self.root)
            for file, text in self._early.items():
                shelf.edit(file, text)
            self.shelf = shelf
            return shelf
        start = time.monotonic()
        if changes := await self.aside(files.look, self.root, self.shelf.stamps, self._named):
            self.shelf.take(changes)
            self._changes += 1
        else:
            self._interval = max(POLL, (time.monotonic() - start) / _POLL_SHARE)
        return self.shelf

    def _show(self, file: str, findings: list[Finding]) -> None:
        self._shown.pop(file, None)
        if findings:
            self._shown[file] = findings
        self._publish(file, findings)


def _first_reading(root: Path) -> Shelf:
    _warm_up()
    first = files.look(root, {}, ())
    assert first
    return Shelf(first)


@cache
def _warm_up() -> None:
    """Lint leaves these until a fault needs them, which here would be at a keystroke."""
    for module in ("rapidfuzz", "networkx"):
        importlib.import_module(module)
    for model in KINDS.values():
        for form in (model, partial(model), partial(model, parts_too=True)):
            form.model_rebuild()


def _lint(
    tree: WorkTree, readings: dict[str, Reading], records: Records
) -> tuple[Library, dict[str, list[Finding]], set[str]]:
    """The whole pass: the library, its findings by file, and the files that its cards name."""
    library = Library(tree, loaded=contents(readings, records))
    found = defaultdict(list)
    for finding in all_findings(library):
        found[finding.place.file].append(finding)
    return library, found, {path for _, _, path in library.named_files()}
