"""An old result is never shown under today's set-up."""

import json

import pytest

from kb.library import Library
from kb.model.records import record_digest
from kb.site.data.check import check_page
from kb.site.data.claim import claim_page
from kb.site.data.runs import check_as_run
from kb.site.data.site import Site
from kb.store.tree import WorkTree
from tests.site.pages import card
from tests.support import CHECK, CHECK_FILE, CLAIM, CLAIM_FILE

HEAD = f"verifies: [{CLAIM}]\nbasis: replication\ndata: data/gains.csv\n"
PAIRED = HEAD + "method: paired-bootstrap\nparams: {column: gain, unit: unit}\n"
CVAR = HEAD + "method: cvar\nparams: {column: gain, confidence: 0.5}\nexpect: {cvar: {max: 99}}\n"
CONTROL = "control: {params: {column: loss}}\n"


@pytest.fixture
def base(base):
    base.write("data/gains.csv", "unit,gain,loss\n" + "".join(f"u{n},{n % 9},{100 + n}\n" for n in range(80)))
    return base


def run_then_edit(base, before, after):
    """The page of the check, and its section on the claim's page."""
    base.card(CHECK, before)
    base.kb("run")
    base.card(CHECK, after)
    return shown(base)


def shown(base):
    site = Site(Library(WorkTree(base.root)))
    (section,) = claim_page(site, site.graph.nodes[CLAIM]).checks
    assert section.shown.state == "stale"
    return check_page(site, site.graph.nodes[CHECK]).check, section


def test_both_pages_show_the_parameters_that_ran_and_the_edit(base):
    run_then_edit(base, CVAR, CVAR.replace("0.5", "0.99"))
    base.kb("build", code=0)
    for page in (CLAIM, CHECK):
        assert "confidence: 0.5" in card(base, page).text and "confidence: 0.99" not in card(base, page).text
        assert "has changed since:params.confidence" in card(base, page).text


def test_new_data_is_no_edit_of_the_check(base):
    base.card(CHECK, CVAR)
    base.kb("run", code=0)
    base.append("data/gains.csv", "u80,1,100\n")
    assert shown(base)[0].edits == []


def test_the_data_and_rows_are_those_that_ran(base):
    page, _ = run_then_edit(base, CVAR, CVAR.replace("gains", "episodes") + "where: {unit: u1}")
    assert (page.inputs.data, page.inputs.where) == ("data/gains.csv", {})


def test_a_control_added_later_was_not_there(base):
    page, section = run_then_edit(base, CVAR, CVAR + CONTROL)
    assert page.control.key == section.shown.control.key == "control.none"
    assert page.control.inputs is None


def test_a_controls_values_stand_under_the_control_that_ran(base):
    page, _ = run_then_edit(base, CVAR + CONTROL, CVAR + CONTROL.replace("loss", "gain"))
    assert page.control.inputs.params == {"column": "loss"}
    assert page.control.thresholds[0].verdict == "fails"


def test_a_protocol_named_later_was_not_followed(base):
    base.card("PRO-p", "rules: [One rule]")
    page, section = run_then_edit(base, CVAR, CVAR + "protocol: PRO-p")
    assert page.protocol.link == section.shown.protocol.link == ""


def test_a_new_scope_brings_no_old_result_into_scope(base):
    base.append(CLAIM_FILE, "scope: {robot: real}\n")
    _, section = run_then_edit(base, CVAR + "scope: {robot: toy}", CVAR + "scope: {robot: real}\nfacet: f")
    assert (section.scope, section.scope_gaps, section.facet) == ({"robot": "toy"}, ["robot"], "")
    assert Site(Library(WorkTree(base.root))).ref(CLAIM).caveats == ["aside.replication"]


def test_a_new_method_lends_nothing_to_an_old_result(base):
    page, section = run_then_edit(base, CVAR, PAIRED)
    assert (page.method, section.shown.method, page.rule) == ("cvar", "cvar", "")
    assert "CVaR(0.5) of gain" in page.sentence
    assert (page.defaults["min_tail"], "min_units" in page.defaults) == ("30", False)


def test_a_review_of_todays_check_confirms_no_older_basis(base):
    base.append("kb.yaml", "gates:\n  G2: {kind: VER}\n")
    run_then_edit(base, CVAR, CVAR.replace("column: gain", "column: loss"))
    base.sign(CHECK, "G2")
    assert shown(base)[0].basis == ("replication", False)


def test_a_record_with_an_unreadable_set_up_borrows_none(base):
    base.card(CHECK, CVAR)
    base.kb("run", code=0)
    (file,) = base.records("runs")
    stored = json.loads(file.read_text())
    stored["record"]["check"]["params"] = 3
    file.write_text(json.dumps(stored | {"digest": record_digest(stored["record"])}))
    base.edit(CHECK_FILE, "0.5", "0.99")
    assert shown(base)[0].inputs.params == {}


def test_an_own_field_hides_nothing_of_the_set_up_that_ran(base):
    base.append("kb.yaml", "fields: {VER: {lead: {type: text}}}\n")
    run_then_edit(base, CVAR + "lead: Ann\n", CVAR.replace("0.5", "0.99") + "lead: Ann\n")
    ran = check_as_run(Library(WorkTree(base.root)).histories.of(CHECK))
    assert (ran.params["confidence"], ran.expect["cvar"].max) == ("0.5", 99)
