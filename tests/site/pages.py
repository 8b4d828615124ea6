"""Reading built pages, and cards that try to break out of them."""

import json
import threading
from contextlib import contextmanager
from html.parser import HTMLParser
from http.client import HTTPConnection
from http.server import ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from tests.support import CLAIM

HOSTILE = (
    "<script>evil()</script> [a](javascript:evil()) {{ 7*7 }} --8<-- {: onclick=evil()} "
    '"><img src=x onerror=evil()> ![i](https://example.org/i.png) $\\text{<img onerror=evil()>}$'
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attrs[name] for _, attrs in self.tags if attrs.get(name)]


def card(base, card_id):
    return Page(base.read(f"_site/cards/{card_id}.html"))


@contextmanager
def serving(handler):
    """The port of a web server on this machine."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def get(preview, path, **headers):
    """The status, type and body of a preview's answer."""
    connection = HTTPConnection("127.0.0.1", preview.server_port, timeout=120)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.getheader("Content-Type"), response.read()


def assert_whole_and_inert(site):
    """Every internal link and anchor has its target, and only a plain link leads elsewhere."""
    pages = {file: Page(file.read_text("utf-8")) for file in site.rglob("*.html")}
    anchors = {file: set(page.values("id")) for file, page in pages.items()}
    assert pages
    for file, page in pages.items():
        assert "<script>evil" not in file.read_text("utf-8")
        assert len(anchors[file]) == len(page.values("id")), file
        for tag, attrs in page.tags:
            assert not any(name.startswith("on") for name in attrs), (file, attrs)
            url = urlsplit(attrs.get("href") or attrs.get("src") or "")
            if url.scheme or url.netloc:
                assert (tag, url.scheme) == ("a", "https"), (file, attrs)
                continue
            target = (file.parent / unquote(url.path)).resolve() if url.path else file
            assert target.is_file() and target.is_relative_to(site), (file, attrs)
            assert not url.fragment or url.fragment in anchors[target], (file, attrs)


def write_hostile_cards(base):
    """One of each kind, and a stub of each, with markup in every field. Returns the kinds."""
    x = json.dumps(HOSTILE)
    block = json.dumps(
        "```\n```{.a onclick=evil()}\n\n</div>\n\n---\n# $a$ [x](https://a.org '$\"b$') \u2028\x85"
    )
    bodies = {
        "PPR": f"creators: [{x}]\nurl: 'javascript:evil()'\narxiv: {x}\ndoi: {x}",
        "FRM": f"source: PPR-x\nsource_version: {x}\nauthors: [{x}]\noverview: {x}\n"
        f"definitions: [{{term: {x}, text: {x}}}]\naxioms: [{{id: AX-1, statement: {x}}}]\n"
        f"arguments: [{{id: AR-1, statement: {x}, premises: [AX-1], concludes: [TH-1]}}]\n"
        f"theorems: [{{id: TH-1, title: {x}, statement: {x}, scope: {{{x}: {x}}}}}]",
        "AX": f"statement: {x}",
        "AR": f"statement: {x}\npremises: [AX-x]",
        "CPT": f"definition: {x}\naliases: [{x}]",
        "BMK": f"description: {x}\nmetrics: [{x}]",
        "CLM": f"statement: {x}\nneeds: [{x}]\nassumes: [FRM-x/TH-1]",
        "EVI": f"statement: {x}\nsource: PPR-x\nquote: {x}\nlocator: {x}\nsupports: [CLM-x]",
        "VER": "verifies: [CLM-x]\nbasis: formula\nmethod: paired-bootstrap\ndata: data/x.jsonl\n"
        f"params: {{column: gain, unit: unit}}\nprotocol: PRO-x\nfacet: {x}",
        "PRO": f"rules: [{x}]",
        "CFL": f"statement: {x}\nbetween: [CLM-x, {CLAIM}]",
        "DIS": f"text: {x}",
    }
    for kind, body in bodies.items():
        base.write(f"cards/{kind}-x.yaml", f"id: {kind}-x\ntitle: {x}\ntags: [{x}]\nnotes: {block}\n{body}\n")
        base.write(f"cards/{kind}-stub.yaml", f"id: {kind}-stub\ntitle: Later\nstub: true\n")
    base.write(
        "data/x.jsonl", "".join(json.dumps({"unit": f"{HOSTILE}{n}", "gain": n}) + "\n" for n in range(3))
    )
    base.edit("kb.yaml", "Example knowledge base\nlanguage: en", f"{x}\nlanguage: zh")
    base.kb("run", "VER-x")
    base.sign("FRM-x")
    base.edit("cards/FRM-x.yaml", 'overview: "', 'overview: "<img src=x onerror=evil()> ')
    return list(bodies)
