"""arXiv and the DOI resolver, played by a server that each test starts on this machine."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml

from kb.exchange.sources import arxiv, doi, web
from tests.exchange.pdfs import BODY, page, pdf

QUERY, FILE = "/api/query?id_list=9801.00020", "/pdf/9801.00020v2"
ENTRY = """<entry><id>http://arxiv.org/abs/9801.00020v2</id><published>2098-01-02T00:00:00Z</published>
<title>Early
  Slip</title><summary>It costs $5.</summary><author><name>Jan Sample</name></author>
<arxiv:doi>10.1000/ab</arxiv:doi><category term="cs.RO"/></entry>"""
ERROR = """<entry><id>http://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title>
<summary>incorrect id format</summary></entry>"""
CROSSREF = {
    "DOI": "10.1000/a<b>#c",
    "title": "Early Slip",
    "subtitle": [],
    "author": [{"given": "Jan", "family": "Sample", "affiliation": []}, {"name": "The Lab"}],
    "issued": {"date-parts": [[2098]]},
    "container-title": "Journal of Tests",
    "reference": [{"key": "someone else"}],
}


def feed(entry):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
    return f"<feed {spaces}><title>Query</title>{entry}</feed>".encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers, time.monotonic()))
        status, body, headers = self.server.answers.get(self.path, (404, b"", {}))
        if status is None:
            time.sleep(0.5)
            return
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def service(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.answers = {QUERY: (200, feed(ENTRY), {}), FILE: (200, pdf(page(*BODY)), {})}
        for variable in ("KB_ARXIV_URL", "KB_DOI_URL"):
            monkeypatch.setenv(variable, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setattr(arxiv, "PAUSE_SECONDS", 0)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("given", ["9801.00020", "arXiv:9801.00020", "10.48550/arXiv.9801.00020"])
def test_arxiv_gives_the_card_and_the_text_of_one_version(base, given):
    base.kb("import", "arxiv", given, code=0)
    card = yaml.safe_load(base.read("cards/PPR-9801.00020.yaml"))
    found = [card[name] for name in ("title", "creators", "year", "doi", "version")]
    assert found == ["Early Slip", ["Jan Sample"], 2098, "10.1000/ab", "v2"]
    assert "It costs $5." in card["notes"] and BODY[0] in base.read(card["file"])
    assert "Wrote 0 files" in base.kb("import", "arxiv", given, code=0).output


@pytest.mark.parametrize(
    ("given", "asked"),
    [("https://arxiv.org/pdf/9801.00020v1.pdf", "9801.00020v1"), ("math.GT/0309136", "math/0309136")],
)
def test_what_arxiv_is_asked_for(base, service, given, asked):
    base.kb("import", "arxiv", given, code=2)
    assert [path for path, _, _ in service.requests] == [f"/api/query?id_list={asked}"]


def test_requests_to_arxiv_keep_their_distance_across_commands(base, service, monkeypatch):
    monkeypatch.setattr(arxiv, "PAUSE_SECONDS", 0.5)
    base.kb("import", "arxiv", "9801.00020", "--dry-run", code=0)
    base.kb("import", "arxiv", "9801.00020", "--no-text", code=0)
    first, second, third = (moment for _, _, moment in service.requests)
    assert min(second - first, third - second) > 0.48


def test_a_card_that_exists_is_told_what_it_lacks(base):
    base.card("PPR-mine", "arxiv: '9801.00020'")
    before = base.snapshot()
    assert 'creators: ["Jan Sample"]' in base.kb("import", "arxiv", "9801.00020", "--no-text", code=0).output
    assert base.snapshot() == before


def test_a_withdrawn_paper_gets_a_card_alone(base, service):
    del service.answers[FILE]
    assert "arXiv has no PDF" in base.kb("import", "arxiv", "9801.00020", code=0).output
    assert "file:" not in base.read("cards/PPR-9801.00020.yaml")


@pytest.mark.parametrize(
    ("path", "answer", "message"),
    [
        (QUERY, (200, feed(""), {}), "arXiv has no paper 9801.00020"),
        (QUERY, (200, feed(ERROR), {}), "incorrect id format"),
        (QUERY, (400, feed(ERROR), {}), "incorrect id format"),
        (QUERY, (200, feed(ENTRY.replace("00020", "00021")), {}), "not with 9801.00020"),
        (QUERY, (200, b"Rate exceeded.", {}), "too many requests"),
        (QUERY, (200, b"<html>Sign in</html>", {}), "not an Atom feed"),
        (QUERY, (429, b"", {"Retry-After": 60}), "in 60 seconds"),
        (QUERY, (403, b"", {}), "HTTP 403"),
        (FILE, (503, b"", {}), "not available"),
        (FILE, (200, b"%PDF-", {"Content-Length": 99}), "broke off"),
        (FILE, (200, b"<html>", {}), "--no-text"),
    ],
)
def test_a_failure_of_arxiv_writes_nothing(base, service, path, answer, message):
    service.answers[path] = answer
    before = base.snapshot()
    assert message in base.kb("import", "arxiv", "9801.00020", code=2).output
    assert base.snapshot() == before


def test_a_doi_is_followed_to_its_agency(base, service):
    service.answers["/10.1000/a%3Cb%3E%23c"] = (302, b"", {"Location": "/agency"})
    service.answers["/agency"] = (200, json.dumps(CROSSREF).encode(), {})
    base.kb("import", "doi", "doi:10.1000/a<b>#c", "--id", "PPR-slip", code=0)
    card = yaml.safe_load(base.read("cards/PPR-slip.yaml"))
    assert (card["creators"], card["year"], card["doi"]) == (["Jan Sample", "The Lab"], 2098, CROSSREF["DOI"])
    assert "Journal of Tests" in card["notes"] and "someone else" not in card["notes"]
    assert service.requests[-1][1]["Accept"] == "application/vnd.citationstyles.csl+json"
    again = base.kb("import", "doi", "https://doi.org/10.1000/a%3Cb%3E%23c", code=0).output
    assert "(PPR-slip)" in again and "Wrote 0 files" in again


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, b"", {}), "does not exist"),
        ((204, b"", {}), "has no metadata"),
        ((406, b"", {}), "has no metadata"),
        ((200, b"<html>", {}), "has no metadata"),
        ((200, b"{", {}), "is not CSL-JSON"),
        ((200, b" " * 200, {}), "the most that kb reads"),
        ((None, b"", {}), "did not answer in time"),
    ],
)
def test_a_failure_of_the_resolver_says_why(base, service, monkeypatch, answer, message):
    monkeypatch.setattr(doi, "MAX_BYTES", 100)
    if answer[0] is None:
        monkeypatch.setattr(web, "SILENT_SECONDS", 0.1)
    service.answers["/10.1000/ab"] = answer
    assert message in base.kb("import", "doi", "10.1000/ab", code=2).output


@pytest.mark.parametrize("command", ["arxiv", "doi"])
def test_a_malformed_identifier_costs_no_request(base, service, command):
    assert "One looks like" in base.kb("import", command, "attention", code=2).output
    assert not service.requests
