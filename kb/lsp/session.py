"""Keeping an editor's findings current: the edited file's at once, and everyone's when the typing pauses.

The event loop owns the cards. One worker thread reads the disk and lints copies of the whole.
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
from kb.lsp.editor_cards import EditorCards, contents
from kb.lsp.files import Reading, Records
from kb.lsp.nearby import findings_near
from kb.model.findings import Finding
from kb.model.partial import partial
from kb.model.schema import BUILT_IN
from kb.rules import all_findings
from kb.store.survey import Survey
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
        self.cards: EditorCards | None = None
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
        self._refreshing, self._refresh_requested = asyncio.Lock(), asyncio.Event()
        self._watching = asyncio.create_task(self._watch())

    def edit(self, file: str, text: str | None) -> None:
        """None closes the buffer."""
        self._changes += 1
        self._edited = time.monotonic()
        self.request_refresh()
        if self.cards is None:
            self._early[file] = text
            return
        self.cards.edit(file, text)
        shown = self._shown.get(file, [])
        self._show(file, findings_near(self.cards, file, shown) if file in self.cards.readings else [])

    def request_refresh(self) -> None:
        """Asks for a look at the disk, and a whole pass, after the next pause."""
        self._refresh_requested.set()

    async def loaded(self) -> EditorCards:
        if self.cards is None:
            await self.current()
        assert self.cards
        return self.cards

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
                while await asyncio.wait_for(self._refresh_requested.wait(), wait):
                    self._refresh_requested.clear()
                    wait = PAUSE

    async def _refresh(self) -> bool:
        """False when an edit overtook it."""
        async with self._refreshing:
            cards = await self._look()
            changes = self._changes
            if self._linted == changes:
                return True
            library, found, self._named = await self.aside(
                _lint, cards.tree, dict(cards.readings), cards.records, cards.survey
            )
            first, self._library = self._library is None, library
            for file in dict.fromkeys([*cards.buffers, *self._shown, *found]):
                if changes != self._changes:
                    break
                if self._shown.get(file, []) != found.get(file, []) or (first and file in cards.buffers):
                    self._show(file, found.get(file, []))
                    await asyncio.sleep(0)
            else:
                self._linted = changes
            if first:
                gc.freeze()
            return self._linted == self._changes

    async def _look(self) -> EditorCards:
        if self.cards is None:
            cards = await self.aside(_first_reading, self.root)
            for file, text in self._early.items():
                cards.edit(file, text)
            self.cards = cards
            return cards
        start = time.monotonic()
        if changes := await self.aside(
            files.look, self.root, self.cards.stamps, self._named, self.cards.survey, self.cards.schema
        ):
            self.cards.take(changes)
            self._changes += 1
        else:
            self._interval = max(POLL, (time.monotonic() - start) / _POLL_SHARE)
        return self.cards

    def _show(self, file: str, findings: list[Finding]) -> None:
        self._shown.pop(file, None)
        if findings:
            self._shown[file] = findings
        self._publish(file, findings)


def _first_reading(root: Path) -> EditorCards:
    _warm_up()
    first = files.look(root, {}, ())
    assert first
    return EditorCards(first)


@cache
def _warm_up() -> None:
    """Lint leaves these until a fault needs them, which here would be at a keystroke."""
    for module in ("rapidfuzz", "networkx"):
        importlib.import_module(module)
    for model in BUILT_IN.kinds.values():
        for form in (model, partial(model), partial(model, parts_too=True)):
            form.model_rebuild()


def _lint(
    tree: WorkTree, readings: dict[str, Reading], records: Records, survey: Survey
) -> tuple[Library, dict[str, list[Finding]], set[str]]:
    """The whole pass: the library, its findings by file, and the paths that its cards name."""
    library = Library(tree, loaded=contents(readings, records, survey))
    found = defaultdict(list)
    for finding in all_findings(library):
        found[finding.place.file].append(finding)
    return library, found, library.watched_paths()
