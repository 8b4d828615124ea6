"""How long `kb lsp` takes from an edit to its findings, through a real client over standard input and output.

python -m tools.bench.editor ROOT
"""

import asyncio
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

_PATIENCE = 120
_EDITS = [
    ("superseded_by: CPT-s1x\n", "dangling-link"),
    ("titel: 词表\n", "unknown-field"),
    ("tags: [half, typed\n", "yaml-syntax"),
    ("stub: true\n", "stub"),
    ("tags: [fine]\n", None),
]
"""A line to add to a card, and the rule that it breaks."""


class Editor:
    """An editor's side of the protocol. Files are named by their path from the root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.shown: dict[str, lsp.PublishDiagnosticsParams] = {}
        self.messages: list[str] = []
        self.versions: dict[str, int] = {}
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("editor", "1")
        self._news = asyncio.Event()

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params: lsp.PublishDiagnosticsParams) -> None:
            self.shown[self.file(params.uri)] = params
            self._news.set()

        @self.client.feature(lsp.WINDOW_SHOW_MESSAGE)
        def told(params: lsp.ShowMessageParams) -> None:
            self.messages.append(params.message)

    def uri(self, file: str) -> str:
        return (self.root / file).as_uri()

    def file(self, uri: str) -> str:
        return Path(to_fs_path(uri) or "").relative_to(self.root).as_posix()

    def request(self, method: str, params: Any) -> Any:
        async def answer() -> Any:
            return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), _PATIENCE)

        return self.loop.run_until_complete(answer())

    def until(self, holds: Callable[[], object], patience: float = _PATIENCE) -> None:
        """Takes in findings until the condition holds."""

        async def listen() -> None:
            while not holds():
                self._news.clear()
                await self._news.wait()

        self.loop.run_until_complete(asyncio.wait_for(listen(), patience))

    def type(self, file: str, text: str) -> list[str]:
        """Makes this the buffer's text, and returns the rules of the first findings for it."""
        version = self.versions[file] = self.versions.get(file, 0) + 1
        if version == 1:
            document = lsp.TextDocumentItem(self.uri(file), "yaml", version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(document))
        else:
            edited = lsp.VersionedTextDocumentIdentifier(version, self.uri(file))
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(edited, [change]))
        self.until(lambda: file in self.shown and self.shown[file].version == version)
        return self.rules(file)

    def close(self, file: str) -> None:
        del self.versions[file]
        document = lsp.TextDocumentIdentifier(self.uri(file))
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))
        self.until(lambda: self.shown[file].version is None)

    def rules(self, file: str) -> list[str]:
        return [str(each.code) for each in self.shown[file].diagnostics] if file in self.shown else []


@contextmanager
def editing(root: Path, encoding: str = "utf-16", *, markdown: bool = False) -> Iterator[Editor]:
    editor = Editor(root)
    client, run = editor.client, editor.loop.run_until_complete
    run(client.start_io(sys.executable, "-c", "from kb.cli import main; main()", "lsp"))
    try:
        able = lsp.ClientCapabilities(general=lsp.GeneralClientCapabilities(position_encodings=[encoding]))
        if markdown:
            hover = lsp.HoverClientCapabilities(content_format=[lsp.MarkupKind.Markdown])
            able.text_document = lsp.TextDocumentClientCapabilities(hover=hover)
        editor.request(lsp.INITIALIZE, lsp.InitializeParams(able, root_uri=root.as_uri()))
        client.initialized(lsp.InitializedParams())
        yield editor
    finally:
        editor.request(lsp.SHUTDOWN, None)
        client.exit(None)
        run(client.stop())  # type: ignore[no-untyped-call]
        editor.loop.close()


def latencies(root: Path) -> list[float]:
    """Seconds from each of 100 edits to its findings. Pauses vary, so that some fall into whole passes."""
    rng, root, seconds = random.Random(0), root.resolve(), []
    cards = sorted(path.relative_to(root).as_posix() for path in root.glob("cards/**/*.yaml"))
    with editing(root) as editor:
        for file in rng.choices(cards, k=20):
            saved = (root / file).read_text("utf-8")
            editor.type(file, saved)
            for line, rule in rng.sample(_EDITS, len(_EDITS)):
                time.sleep(rng.choice([0.05, 0.1, 0.2, 0.4, 0.6, 1.0]) * rng.uniform(0.8, 1.2))
                start = time.perf_counter()
                found = editor.type(file, saved + line)
                seconds.append(time.perf_counter() - start)
                if (rule not in found) if rule else found:
                    raise RuntimeError(f"{file} with {line!r} gave {found}, not {rule}")
            editor.close(file)
    return seconds


if __name__ == "__main__":
    measured = [1000 * each for each in latencies(Path(sys.argv[1]))]
    median, high = statistics.median(measured), statistics.quantiles(measured, n=20)[-1]
    print(f"median {median:.0f} ms, 95th percentile {high:.0f} ms, longest {max(measured):.0f} ms")
