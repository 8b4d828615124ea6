"""`kb mcp` in a process of its own, with the SDK's client."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from tests.exchange.pdfs import page, pdf
from tests.support import CLAIM, CLAIM_FILE, FRM, PROJECT, Base

mcp = pytest.importorskip("mcp")

ENVIRONMENT = {"PYTHONPATH": str(PROJECT)}


class Model:
    def __init__(self, client):
        self.client = client

    async def __call__(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content[0].text
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    async def fails(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error
        return result.content[0].text


@asynccontextmanager
async def model_on(base):
    command = ["-m", "kb", "-C", str(base.root), "mcp", "--model", "test-1"]
    server = mcp.StdioServerParameters(command=sys.executable, args=command, env=ENVIRONMENT)
    async with asyncio.timeout(300), mcp.Client(server) as client:
        yield Model(client)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.mark.anyio
async def test_a_client_drafts_a_formalization_that_stays_pending(tmp_path):
    base = Base.create(tmp_path)
    base.kb("init", code=0)
    first = page("We study shields for walking robots.", title="Shields for Walking Robots")
    second = page(
        "With a shield, the robot falls in 3% of the epi-", "sodes, and it walks as fast as before."
    )
    base.write("paper.pdf", pdf(first, second))
    base.kb("import", "pdf", tmp_path / "paper.pdf", "--id", "PPR-shields", code=0)
    before = base.snapshot()
    async with model_on(base) as model:
        (source,) = (await model("search", text="walking", kind="ppr"))["cards"]
        assert "theorems" in (await model("schema", kind="FRM"))["schema"]["properties"]
        assert (await model("passages", source=source["id"], words="episodes falls"))["passages"]
        opening = await model("passages", source=source["id"])
        (passage,) = (await model("passages", source=source["id"], start=opening["next"]))["passages"]
        assert [passage] == (await model("passages", source=source["id"], page=2))["passages"]
        quote = passage["text"].strip()
        theorem = {"id": "TH-1", "statement": "The robot falls in 3% of episodes.", "locator": "Page 2"}
        card = {"id": "FRM-shields", "title": "Shields", "source": source["id"], "source_version": "v1"}

        assert "`overview` is missing" in await model.fails("draft", card=card)
        assert base.snapshot() == before
        card |= {"overview": "A shield prevents falls.", "theorems": [theorem]}
        theorem["quote"] = quote.replace("3%", "2%")
        assert "quote-not-found" in [each["rule"] for each in (await model("draft", card=card))["findings"]]
        theorem["quote"] = quote
        card["axioms"] = [{"id": "AX-1", "statement": "Robots walk.", "quote": "shields for walking robots"}]
        card["arguments"] = [
            {"id": "AR-1", "statement": "Measured.", "premises": "AX-1", "concludes": "TH-1"}
        ]
        drafted = await model("draft", card=card)
        assert (drafted["findings"], drafted["created"], drafted["gates"]) == ([], False, {"G1": "pending"})
        assert (await model("lint"))["findings"] == []
        assert await model("show", id="FRM-shields") == base.json("show", "FRM-shields")
    assert base.snapshot() == before | {drafted["file"]: base.read(drafted["file"]).encode()}
    base.kb("lint", "--strict", code=0)
    assert (base.gate("FRM-shields"), base.status("FRM-shields/TH-1")) == ("pending", "blocked")
    assert base.json("show", "FRM-shields")["fields"]["authors"] == ["model:test-1"]
    base.kb("project", "FRM-shields", code=1)
    assert base.json("next")["steps"][0]["command"].endswith("review FRM-shields")


@pytest.mark.anyio
async def test_it_sees_edits_and_outlasts_errors(base):
    async with model_on(base) as model:
        tools = {
            tool.name: tool.annotations.read_only_hint for tool in (await model.client.list_tools()).tools
        }
        assert tools == dict.fromkeys(["search", "show", "query", "lint", "schema", "passages"], True) | {
            "draft": False
        }
        assert [card["id"] for card in (await model("search", status="pending"))["cards"]] == [FRM]
        base.sign()
        assert (await model("search", status="pending"))["total"] == 0
        base.append("kb.yaml", "kinds: {QST: {title: Question, fields: {answered_by: {link: CLM}}}}\n")
        assert (await model("schema"))["kinds"][-1]["kind"] == "QST"
        assert (await model("schema", kind="QST"))["links"]["answered_by"] == ["CLM"]
        questions = [{"id": f"QST-{n}", "title": "尾部代价？", "answered_by": CLAIM} for n in range(5)]
        await asyncio.gather(*(model("draft", card=card) for card in questions))
        found = await model("search", text="尾部代价", kind="QST", limit=2, offset=4)
        assert (found["total"], [card["id"] for card in found["cards"]]) == (5, ["QST-4"])
        assert f"did you mean {CLAIM}" in await model.fails("show", id=CLAIM[:-1])
        assert "refused:" in await model.fails("draft", card={"id": CLAIM, "title": "Mine"})
        base.append(CLAIM_FILE, "assumes: [CLM-absent]\n")
        assert "structural errors" in (await model("show", id=CLAIM))["warning"]
        assert [each["rule"] for each in (await model("lint", id=CLAIM))["findings"]] == ["dangling-link"]


@pytest.mark.anyio
async def test_a_query_reads_only_the_cards_and_is_bounded(base):
    before = base.snapshot()
    async with model_on(base) as model:
        assert "status" in (await model("query"))["tables"]["cards"]["columns"]
        found = await model("query", sql="SELECT id FROM cards WHERE kind = 'CLM'")
        assert found == {"total": 1, "left_out": 0, "rows": [{"id": CLAIM}]}
        found = await model("query", sql="SELECT repeat('x', 9000) AS x FROM range(10)")
        assert (len(found["rows"]), found["left_out"]) == (4, 6)
        await model.fails("query", sql=f"COPY (SELECT 1) TO '{base.root}/kb.yaml'")
        await model.fails("query", sql=f"SELECT * FROM read_csv('{base.root}/data/episodes.csv')")
    assert base.snapshot() == before


def test_standard_output_holds_only_the_protocol(base):
    client = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "a", "version": "1"},
    }
    messages = [
        {"id": 1, "method": "initialize", "params": client},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "show", "arguments": {"id": "CLM-absent"}}},
    ]
    command, pipe = [sys.executable, "-m", "kb", "mcp"], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=base.root, env=os.environ | ENVIRONMENT, stdin=pipe, stdout=pipe, text=True
    ) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
            assert "id" not in message or json.loads(server.stdout.readline())["id"] == message["id"]
        assert (server.communicate()[0], server.returncode) == ("", 0)


def test_without_the_extra_the_command_names_it(base, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    result = base.kb("mcp", code=2)
    assert ("the extra `mcp`" in result.stderr, result.stdout) == (True, "")


def test_the_model_cannot_be_given_a_persons_address(base):
    assert "--model" in base.kb("mcp", "--model", "reviewer@example.org", code=2).stderr
