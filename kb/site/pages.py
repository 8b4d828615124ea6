"""The generated pages: Markdown files that hold finished HTML, so that no extension reads a card's text."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from kb.checks.reasons import Reason
from kb.graph import Node
from kb.model import ids
from kb.model.cards import KINDS
from kb.site import facts, text
from kb.site.words import words
from kb.workspace import Workspace

HOME = "index.md"

_LEADING_KINDS = ("FRM", "CLM", "VER", "EVI", "PPR", "CPT")
_TEMPLATES = {"FRM": "formalization.html", "VER": "check.html"}
_HEADING = re.compile(r'(<h1 id="top">.*?</h1>)|<h2 id="([\w-]+)">([^<]*)</h2>')


class Pages:
    """All but the home page lie one folder deep, so a link to a card is the same on each."""

    def __init__(self, workspace: Workspace) -> None:
        self.words = words(workspace.config.language)
        self._workspace = workspace
        self._graph = workspace.graph
        self._facts = facts.Facts(workspace)
        self._titles: dict[str, Markup] = {}
        self._kinds = [
            kind for kind in dict.fromkeys((*_LEADING_KINDS, *KINDS)) if kind in self._facts.by_kind
        ]
        self._inner, self._top = self._environment("../"), self._environment("")

    def nav(self) -> list[dict[str, Any]]:
        """Index pages only: MkDocs takes time quadratic in the pages of its nav."""
        kinds = [{self.words[f"kinds.{kind}"]: f"kinds/{kind}.md"} for kind in self._kinds]
        claims = [{self.words["by-status"]: "kinds/status.md"}] if self._facts.by_status else []
        return [{self.words["cards"]: kinds + claims}] if kinds else []

    def home(self, *, titled: bool) -> str:
        """The overview of the library. Without a title, it follows the owner's own home page."""
        return _markdown(self._top.get_template("home.html").render(titled=titled))

    def inner(self) -> Iterator[tuple[str, str]]:
        """The path and text of each index and card page."""
        if self._facts.by_status:
            yield "kinds/status.md", self._page("status.html", self.words["by-status"], index=True)
        for kind in self._kinds:
            yield (
                f"kinds/{kind}.md",
                self._page("kind.html", self.words[f"kinds.{kind}"], index=True, kind=kind),
            )
            for node in self._facts.by_kind[kind]:
                template = _TEMPLATES.get(kind, "card.html")
                yield f"cards/{node.id}.md", self._page(template, node.title, node=node, item=node.item)

    def link(self, root: str, node_id: str, label: str = "") -> Markup:
        """A link to a card or part, from a page that reaches the site's root through `root`."""
        if node_id not in self._graph.nodes:
            return Markup("<code>{}</code>").format(node_id)
        return Markup('<a href="{}">{}</a>').format(_url(root, node_id), label or node_id)

    def _page(self, template: str, title: str, *, index: bool = False, **values: Any) -> str:
        # The theme escapes nothing. ASCII JSON on one line is YAML that no title can break.
        meta = {"title": escaped(title), "search": {"exclude": index}}
        body = _markdown(self._inner.get_template(template).render(values))
        return f"---\n{json.dumps(meta)}\n---\n{body}"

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
            kinds=self._kinds,
            workspace=self._workspace,
            nodes=self._graph.nodes,
            facts=self._facts,
            measures=facts.measures,
            shown_run=facts.shown_run,
        )
        environment.filters.update(
            prose=partial(self._prose, root),
            line=partial(self._prose, root, inline=True),
            reason=partial(self._reason, root),
            link=partial(self.link, root),
            url=partial(_url, root),
            heading=self._title,
            shown=facts.shown,
        )
        environment.tests["web_address"] = text.is_web_address
        return environment

    def _prose(self, root: str, source: str, node: Node, *, inline: bool = False) -> Markup:
        def link(typed: str) -> Markup:
            return self.link(root, self._graph.resolve(typed, node.owner), typed)

        return text.render(source, link, inline=inline)

    def _title(self, node: Node) -> Markup:
        if node.id not in self._titles:
            self._titles[node.id] = text.without_links(self._prose("", node.title, node, inline=True))
        return self._titles[node.id]

    def _reason(self, root: str, reason: Reason) -> Markup:
        details: dict[str, str] = {}
        for name, value in reason.details:
            if name in ("card", "check", "origin"):
                details[name] = self.link(root, value)
            elif name in ("state", "verdict", "basis"):
                details[name] = self.words.get(f"{'basis' if name == 'basis' else 'state'}.{value}", value)
            else:
                details[name] = value
        sentence = re.sub(r"`(.+?)`", r"<code>\1</code>", str(escape(self.words[f"reason.{reason.code}"])))
        return Markup(sentence).format(**details)


def escaped(plain: str) -> str:
    """Text for a setting or a title, which the theme prints as it is."""
    return str(escape(" ".join(plain.split()))).encode("ascii", "xmlcharrefreplace").decode()


def _url(root: str, node_id: str) -> str:
    owner = ids.owner(node_id)
    return f"{root}cards/{owner}.html" + (f"#{ids.local(node_id)}" if owner != node_id else "")


def _markdown(html: str) -> str:
    """Raw blocks of one line each, which Markdown passes through: fences and the like need a line's start.

    Only the interface's own section headings become Markdown, to give the theme its table of contents.
    """
    html = re.sub(r"[\r\n]\s*", " ", html)
    blocks, end = [], 0
    for heading in _HEADING.finditer(html):
        blocks += [_block(html[end : heading.start()]), heading[1] or f"## {heading[3]} {{#{heading[2]}}}"]
        end = heading.end()
    return "\n\n".join(filter(None, [*blocks, _block(html[end:])])) + "\n"


def _block(html: str) -> str:
    return f'<div class="kb">{html}</div>' if html.strip() else ""
