"""The protocol's messages, each answered from the knowledge base that holds the document."""

import gc
import re
import sys
from importlib.metadata import version
from itertools import islice
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from kb.lsp import completion, files, navigation
from kb.lsp.cursor import cursor_at
from kb.lsp.navigation import Named
from kb.lsp.positions import Text
from kb.lsp.session import Session
from kb.model.findings import Finding, Place
from kb.store.tree import CONFIG_FILE

_MOST_OFFERS = 200
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_ITEM_KINDS = {
    "field": lsp.CompletionItemKind.Field,
    "value": lsp.CompletionItemKind.EnumMember,
    "id": lsp.CompletionItemKind.Reference,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        # Cards are small, and pygls would misplace a partial change after a character such as U+2028.
        super().__init__("kb", version("kb-trace"), lsp.TextDocumentSyncKind.Full)
        self.start = Path()
        self.sessions: dict[Path, Session] = {}
        self.opened: dict[str, tuple[Session, str]] = {}
        """For the URI of each open card, its knowledge base and its path there."""
        self.uris: dict[tuple[Session, str], str] = {}
        """The reverse. Editors spell a URI in different ways, and some know only their own."""

    def session_for(self, folder: Path) -> tuple[Session, Path] | None:
        """With the root as the editor spells it, which may be through a symbolic link."""
        root = next((each for each in (folder, *folder.parents) if (each / CONFIG_FILE).is_file()), None)
        if root is None:
            return None
        if root.resolve() not in self.sessions:
            session: Session = Session(root, lambda *news: self._publish(session, *news), self._report)
            self.sessions[root.resolve()] = session
        return self.sessions[root.resolve()], root

    def text(self, session: Session, file: str) -> Text:
        assert session.cards
        return Text(session.cards.text(file), self.workspace.position_codec)

    def uri(self, session: Session, file: str) -> str:
        return self.uris.get((session, file)) or (session.root / file).as_uri()

    def location(self, session: Session, place: Place) -> lsp.Location:
        return lsp.Location(self.uri(session, place.file), self.text(session, place.file).range_of(place))

    async def named(
        self, params: lsp.HoverParams | lsp.DefinitionParams | lsp.ReferenceParams
    ) -> Named | None:
        session, file = self.opened[params.text_document.uri]
        cards = await session.loaded()
        return navigation.named_at(cards, file, self.text(session, file).offset(params.position))

    def _publish(self, session: Session, file: str, findings: list[Finding]) -> None:
        text, uri = self.text(session, file), self.uri(session, file)
        diagnostics = [
            lsp.Diagnostic(
                text.range_of(finding.place),
                f"{finding.message}\n{finding.hint}",
                _SEVERITIES[finding.severity],
                code=finding.rule.name,
                source="kb",
            )
            for finding in findings
        ]
        edition = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, edition))

    def _report(self, error: Exception) -> None:
        message = f"kb can't read the knowledge base, so its findings may be out of date: {error}"
        self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, message))


server = Server()


def serve(start: Path) -> None:
    """`start` says where to look for a knowledge base when the editor names no folder."""
    server.start = start.resolve()
    # A keystroke must not wait for the whole pass to yield, nor for the collector, which a session calls.
    # Hashing drops the GIL for an instant at each card, which restarts any longer interval for ever.
    sys.setswitchinterval(0.00005)
    gc.disable()
    server.start_io()


@server.feature(lsp.INITIALIZED)
def initialized(params: lsp.InitializedParams) -> None:
    folders = [to_fs_path(uri) for uri in server.workspace.folders] or [server.workspace.root_path]
    for folder in folders:
        server.session_for(Path(folder or server.start))


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: lsp.DidOpenTextDocumentParams) -> None:
    uri = params.text_document.uri
    if (path := to_fs_path(uri)) and (found := server.session_for(Path(path).parent)):
        session, file = found[0], Path(path).relative_to(found[1]).as_posix()
        if files.is_linted(file):
            server.opened[uri], server.uris[session, file] = (session, file), uri
            session.edit(file, params.text_document.text)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: lsp.DidChangeTextDocumentParams) -> None:
    if (uri := params.text_document.uri) in server.opened:
        session, file = server.opened[uri]
        session.edit(file, server.workspace.get_text_document(uri).source)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: lsp.DidCloseTextDocumentParams) -> None:
    if params.text_document.uri in server.opened:
        session, file = server.opened.pop(params.text_document.uri)
        session.edit(file, None)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def did_save(params: lsp.DidSaveTextDocumentParams) -> None:
    for session in server.sessions.values():
        session.request_refresh()


@server.feature(
    lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["[", "-", "/", " ", ":"])
)
async def complete(params: lsp.CompletionParams) -> lsp.CompletionList | None:
    if params.text_document.uri not in server.opened:
        return None
    session, file = server.opened[params.text_document.uri]
    cards = await session.loaded()
    text = server.text(session, file)
    offset = text.offset(params.position)
    if (cursor := cursor_at(text.text, offset)) is None:
        return None
    offers = list(islice(completion.offers(cards, file, cursor), _MOST_OFFERS))
    typed, rest = text.between(offset - len(cursor.word), offset), text.text[offset:]
    endings = {
        "field": "" if rest.startswith(":") else ": ",
        "id": "]]" if cursor.in_mention and not rest.startswith("]]") else "",
    }
    items = [
        lsp.CompletionItem(
            offer.name,
            kind=_ITEM_KINDS[offer.sort],
            detail=offer.detail,
            sort_text=f"{rank:03}",
            filter_text=_filter_text(offer, cursor.word),
            text_edit=lsp.TextEdit(typed, offer.name + endings.get(offer.sort, "")),
        )
        for rank, offer in enumerate(offers)
    ]
    return lsp.CompletionList(is_incomplete=any(offer.sort == "id" for offer in offers), items=items)


def _filter_text(offer: completion.Offer, word: str) -> str:
    """The editor filters again, and must keep an ID that was found by its middle or by its title."""
    return word if offer.sort == "id" and not offer.name.startswith(word) else offer.name


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    if params.text_document.uri not in server.opened:
        return None
    session, file = server.opened[params.text_document.uri]
    # A status from before the last edit could be a pass that is no longer earned.
    library = await session.current()
    if (named := await server.named(params)) is None:
        return None
    span = server.text(session, file).between(named.start, named.end)
    words = await session.aside(navigation.describe, library, named.node.id)
    return lsp.Hover(_verbatim(words), span) if words else None


def _verbatim(words: str) -> lsp.MarkupContent:
    """Helix renders even plain text as Markdown, so an editor that knows Markdown gets a code block."""
    able = server.client_capabilities.text_document
    if not (able and able.hover and lsp.MarkupKind.Markdown in (able.hover.content_format or ())):
        return lsp.MarkupContent(lsp.MarkupKind.PlainText, words)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", words)), default=0))
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, f"{fence}text\n{words}\n{fence}")


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
async def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    if params.text_document.uri not in server.opened or (named := await server.named(params)) is None:
        return None
    return server.location(server.opened[params.text_document.uri][0], named.node.place())


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
async def references(params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    if params.text_document.uri not in server.opened or (named := await server.named(params)) is None:
        return None
    session, node = server.opened[params.text_document.uri][0], named.node
    naming = navigation.naming(await session.loaded(), node.id)
    own = [node.place()] if params.context.include_declaration else []
    return await session.aside(
        lambda: [server.location(session, place) for place in own + navigation.references(naming, node.id)]
    )
