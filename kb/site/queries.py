"""`kb-query` blocks in the owner's pages.

The engine gets a placeholder that holds only the SQL. So its output doesn't depend on the cards, and no
Markdown extension reads a card's text.
"""

import re

from kb.model import prose
from kb.site.data.query import query_table
from kb.site.data.site import Site
from kb.site.markup import Templates

_OPENING = re.compile(r"([^`~\n]*)(?:`{3,}|~{3,})[ \t]*kb-query[ \t]*(?:\n|\Z)")
_PLACEHOLDER = re.compile(r'(<p>)?<span data-kb-query="((?:[0-9a-f]{2})*)"></span>(?(1)</p>)')


def with_placeholders(markdown: str) -> str:
    def placeholder(block: prose.Span) -> str:
        opening = _OPENING.match(markdown, block.start)
        assert opening
        # A paragraph of its own, inside the same quote or list.
        margin = re.sub(r"[^>\t]", " ", opening[1])
        above = margin if margin == opening[1] else ""
        return f'{above}\n{opening[1]}<span data-kb-query="{block.body.encode().hex()}"></span>\n{margin}\n'

    found = prose.read(markdown, page=True) if "kb-query" in markdown else ()
    blocks = (each for each in found if _is_query(markdown, each))
    return prose.replaced(markdown, blocks, placeholder)


def _is_query(markdown: str, span: prose.Span) -> bool:
    """Indented code may start with the same line, and then has it in its body."""
    opening = span.kind == "code" and _OPENING.match(markdown, span.start)
    return bool(opening) and not _OPENING.match(span.body)


def filled(html: str, site: Site, root: str) -> tuple[str, list[str]]:
    """The HTML with a table for each placeholder, and a warning for each query that failed."""
    warnings = []
    templates = Templates(site.words, unsound=bool(site.library.structural_errors))

    def drawn(match: re.Match[str]) -> str:
        table = query_table(site, bytes.fromhex(match[2]).decode(errors="replace"), root)
        if table.error:
            warnings.append(f"kb-query: {table.error}")
        return templates.render("query.html", table, root=root)

    return _PLACEHOLDER.sub(drawn, html), warnings
