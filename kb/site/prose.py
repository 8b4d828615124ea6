"""A library's sentences as HTML, with links to the cards that they name."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup, escape

from kb.graph import Node
from kb.library import Library
from kb.model import ids
from kb.model.citations import Citation
from kb.model.prose import spans
from kb.site import text
from kb.site.addresses import UP, address_of
from kb.site.data.reasons import Reasons
from kb.site.mentions import TERM_KINDS, Mentions
from kb.status.reasons import Reason


class Prose:
    def __init__(self, library: Library, words: Mapping[str, str]) -> None:
        self._graph = library.graph
        self._words = words
        self._reasons = Reasons(library, self.link)
        self._macros = library.config.macros
        self._values = library.values
        self._gated = {gate.kind for gate in library.config.all_gates.values()}
        self._mentions = Mentions(library.graph, library.config)

    def link(self, node_id: str, label: str = "", root: str = UP) -> Markup:
        """A link to a card or part, from a page that reaches the site's root through `root`."""
        if node_id not in self._graph.nodes:
            return Markup("<code>{}</code>").format(node_id)
        return Markup('<a href="{}{}">{}</a>').format(root, address_of(node_id), label or node_id)

    def mention(self, node_id: str, typed: str = "", *, within: Node | None = None, root: str = UP) -> Markup:
        """A `[[ID]]` in the text of `within`. Without it, the text is one that no record covers."""
        if ":" in node_id:
            return self._value(Citation.parse(node_id), within, root)
        term = self._graph.nodes.get(node_id)
        if term is None or term.kind not in TERM_KINDS:
            return self.link(node_id, typed, root)
        as_title = within is None or self._mentions.reads_as_title(node_id, within)
        tooltip, label = self.plain(term.title), node_id
        if as_title and not any(spans(term.title)):
            tooltip, label = node_id, term.title
        return Markup('<a href="{}{}" title="{}">{}</a>').format(root, address_of(node_id), tooltip, label)

    def _value(self, citation: Citation, within: Node | None, root: str) -> Markup:
        cited, check = self._values.cite(citation), self._graph.current(citation.check)
        html = escape(cited.text.replace("-", "−", 1) if cited.text.startswith("-") else cited.text or "??")
        if cited.state == "stale":
            html = Markup('<s>{}</s> <span class="kb-label">{}</span>').format(
                html, self._words["state.stale"]
            )
        # A value can change under a sign-off, so it must not pass for one of the signed words.
        if within and ids.kind_of(within.owner) in self._gated:
            html += Markup(" ({})").format(check)
        if check not in self._graph.nodes:
            return Markup('<span title="{}">{}</span>').format(cited.why, html)
        link = Markup('<a class="kb-cited" href="{}{}#result" title="{}">{}</a>')
        return link.format(root, address_of(check), cited.why or f"{check}: {citation.name}", html)

    def block(self, source: str, node: Node) -> Markup:
        """A text of `node`, as paragraphs."""
        return self._render(source, node, within=node)

    def line(self, source: str, node: Node) -> Markup:
        return self._render(source, node, within=node, inline=True)

    def notes(self, node: Node) -> Markup:
        """Notes are no part of a fingerprint, so no record covers them."""
        return self._render(node.item.notes, node, within=None)

    def heading(self, node: Node) -> Markup:
        """A title with its math. A part without one goes by the start of its statement."""
        title = node.item.title or text.opening(getattr(node.item, "statement", "")) or node.title
        return text.without_links(self.line(title, node))

    def plain(self, source: str, *, inline: bool = True) -> str:
        """For a tab, a tooltip or an excerpt: no marks, and math as Unicode. It isn't HTML."""
        return text.plain(source, self._macros, inline=inline)

    def reasons(self, reasons: Iterable[Reason]) -> list[Markup]:
        return [self._reasons.told(reason) for reason in reasons]

    def _render(self, source: str, node: Node, *, within: Node | None, inline: bool = False) -> Markup:
        def link(typed: str) -> Markup:
            return self.mention(self._graph.resolve(typed, node.owner), typed, within=within)

        return text.render(source, link, self._macros, inline=inline) if source else Markup()
