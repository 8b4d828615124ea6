"""The Jinja environment: addresses, links, prose and reasons as HTML."""

import re
from functools import cache, partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from kb.graph import Node
from kb.library import Library
from kb.model import ids, prose
from kb.site import charts, diagrams, results, text
from kb.site.facts import Facts
from kb.site.marks import Marks
from kb.site.overview import Overview
from kb.site.reviews import Reviews
from kb.site.words import words
from kb.status.reasons import Reason

_ROUTINE_REASONS = ("meets", "strong", "weak-basis", "reported", "run-frozen", "run-post-hoc")
"""In a long list these are folded away, as each check says the same below. Bad news never is."""
_TOLD_WITH_THE_RESULT = ("fails", "fails-out-of-scope", "fails-synthetic", "inconclusive")


def page_of(node_id: str) -> str:
    """The page of a card or part, without its ending. A theorem has its own; no ID holds a tilde."""
    return f"cards/{node_id.replace('/', '~') if ids.kind_of(node_id) == 'TH' else ids.owner(node_id)}"


def url(root: str, node_id: str) -> str:
    anchored = "/" in node_id and ids.kind_of(node_id) != "TH"
    return f"{root}{page_of(node_id)}.html" + (f"#{ids.local(node_id)}" if anchored else "")


def escaped(plain: str) -> str:
    """Text for a setting or a title, which the theme prints as it is."""
    return str(escape(" ".join(plain.split()))).encode("ascii", "xmlcharrefreplace").decode()


class Renderer:
    """All but the home page lie one folder deep, so a link to a card is the same on each."""

    def __init__(self, library: Library) -> None:
        self.words = words(library.config.language)
        self.marks = Marks(library)
        self._facts, self._reviews = Facts(library), Reviews(library)
        self.overview = Overview(self.marks)
        self.library = library
        self._graph = library.graph
        self._titles: dict[str, Markup] = {}
        self._environments = {root: self._environment(root) for root in ("", "../")}

    def render(self, template: str, root: str = "../", **values: Any) -> str:
        """HTML on one line."""
        return re.sub(r"[\r\n]\s*", " ", self._environments[root].get_template(template).render(values))

    def link(self, root: str, node_id: str, label: str = "") -> Markup:
        """A link to a card or part, from a page that reaches the site's root through `root`."""
        if node_id not in self._graph.nodes:
            return Markup("<code>{}</code>").format(node_id)
        return Markup('<a href="{}">{}</a>').format(url(root, node_id), label or node_id)

    def mention(self, root: str, node_id: str, typed: str = "") -> Markup:
        """A `[[ID]]` in a sentence. A concept or benchmark with a plain title reads as that title."""
        node = self._graph.nodes.get(node_id)
        if node and node.kind in ("CPT", "BMK") and not any(prose.spans(node.title)):
            return Markup('<a href="{}" title="{}">{}</a>').format(url(root, node_id), node_id, node.title)
        return self.link(root, node_id, typed)

    def heading(self, node: Node) -> Markup:
        """A title with its math. A part without one goes by the start of its statement."""
        if node.id not in self._titles:
            title = node.item.title or text.opening(getattr(node.item, "statement", "")) or node.title
            self._titles[node.id] = text.without_links(self._prose("", title, node, inline=True))
        return self._titles[node.id]

    def _environment(self, root: str) -> Environment:
        environment = Environment(
            loader=PackageLoader("kb.site"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        environment.globals.update(
            t=self.words,
            root=root,
            once=cache(lambda macro, argument: macro(argument)),
            routine_reasons=_ROUTINE_REASONS,
            library=self.library,
            nodes=self._graph.nodes,
            facts=self._facts,
            marks=self.marks,
            reviewing=self._reviews,
            overview=self.overview,
            measures=results.measures,
            shown_run=results.shown_run,
            report_of=results.report_of,
            chain=partial(diagrams.chain, self._graph),
            argument_map=partial(diagrams.argument_map, self._graph),
        )
        environment.filters.update(
            prose=partial(self._prose, root),
            line=partial(self._prose, root, inline=True),
            reason=partial(self._reason, root),
            link=partial(self.link, root),
            url=partial(url, root),
            heading=self.heading,
            unlinked=text.without_links,
            shown=results.shown,
            chart=charts.chart,
        )
        environment.tests["web_address"] = text.is_web_address
        return environment

    def _prose(self, root: str, source: str, node: Node, *, inline: bool = False) -> Markup:
        def link(typed: str) -> Markup:
            return self.mention(root, self._graph.resolve(typed, node.owner), typed)

        return text.render(source, link, inline=inline)

    def _reason(self, root: str, reason: Reason) -> Markup:
        details: dict[str, str] = {}
        for name, value in reason.details:
            if name in ("card", "check", "origin"):
                details[name] = self.link(root, value)
            elif name in ("state", "verdict", "basis"):
                details[name] = self.words.get(f"{'basis' if name == 'basis' else 'state'}.{value}", value)
            elif name == "why" and reason.code in _TOLD_WITH_THE_RESULT and "; " in value:
                details[name] = f"{value.partition('; ')[0]}; …"
            else:
                details[name] = value
        sentence = re.sub(r"`(.+?)`", r"<code>\1</code>", str(escape(self.words[f"reason.{reason.code}"])))
        return Markup(sentence).format(**details)
