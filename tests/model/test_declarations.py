"""What kb.yaml may declare, and what the resulting models take."""

import pytest
from pydantic import ValidationError

from kb.model.config import Config
from kb.model.fingerprint import content_of, fingerprint
from kb.model.links import Role
from kb.model.meanings import fields_of, link_fields, main_text, prose_of
from kb.model.schema import BUILT_IN

TEXT = {"type": "text"}


def config(**settings):
    return Config.model_validate({"format": 1, **settings})


def question(field, value):
    model = config(kinds={"QST": {"fields": {"x": field}}}).card_schema.kinds["QST"]
    return model.model_validate({"id": "QST-a", "title": "A", "x": value})


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        (TEXT, "1.10", "1.10"),
        ({"type": "number"}, "2025", 2025),
        ({"type": "number"}, "0", 0),
        ({"type": "number"}, "9007199254740993", 9007199254740993),
        ({"type": "number"}, "1e-3", 0.001),
        ({"type": "date"}, "2024-02-29", "2024-02-29"),
        ({"type": "url"}, "https://example.org/问题?a=1", "https://example.org/问题?a=1"),
        ({"choice": ["yes", "no"]}, "no", "no"),
        ({"link": "CLM"}, ["CLM-a"], "CLM-a"),
        ({"link": "CLM", "list": "true"}, ["CLM-b", "CLM-a"], ["CLM-a", "CLM-b"]),
        ({"type": "text", "list": "true"}, ["b", "a"], ["b", "a"]),
        ({"type": "number", "list": "true"}, "3", [3]),
    ],
)
def test_a_value_is_stored_by_its_type(field, typed, stored):
    value = content_of(question(field, typed))["x"]
    assert value == stored and type(value) is type(stored)


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        (TEXT, ["a"]),
        ({"type": "number"}, "nan"),
        ({"type": "number"}, "1,5"),
        ({"type": "date"}, "2025-02-29"),
        ({"type": "date"}, "20250101"),
        ({"type": "url"}, "javascript:alert(1)"),
        ({"choice": ["yes", "no"]}, "maybe"),
        ({"link": "CLM"}, ["CLM-a", "CLM-b"]),
        ({"type": "text", "list": "true", "required": "true"}, []),
    ],
)
def test_a_wrong_value_is_refused(field, typed):
    with pytest.raises(ValidationError):
        question(field, typed)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"kinds": {"CLM": {}}}, "CLM is built in"),
        ({"kinds": {"TH": {}}}, "TH is built in"),
        ({"kinds": {"Question": {}}}, "capital letters"),
        ({"kinds": {"CARD": {}}}, "CARD can't be one"),
        ({"kinds": {"QST": {"fields": {"title": TEXT}}}}, "`title` built in"),
        ({"kinds": {"QST": {"fields": {"status": TEXT}}}}, "derives a status"),
        ({"kinds": {"QST": {"fields": {"supports": {"link": "CLM"}}}}}, "built-in link"),
        ({"kinds": {"QST": {"fields": {"x": {"link": "CLN"}}}}}, "did you mean CLM"),
        ({"kinds": {"QST": {}}, "fields": {"QST": {"x": TEXT}}}, "under `kinds"),
        ({"fields": {"PRR": {"x": TEXT}}}, "not a built-in kind"),
        ({"fields": {"CLM": {"from": TEXT}}}, "`from` built in"),
        ({"fields": {"AX": {"quote": TEXT}}}, "`quote` built in"),
        ({"fields": {"CLM": {"source": {"link": "PPR"}}}}, "built-in link"),
        ({"fields": {"CLM": {"Due date": TEXT}}}, "lower case"),
        ({"fields": {"CLM": {"x": {}}}}, "give one of"),
        ({"fields": {"CLM": {"x": {"type": "link"}}}}, "give one of"),
        ({"fields": {"CLM": {"x": {"type": "text", "link": "CLM"}}}}, "give one of"),
        ({"fields": {"CLM": {"x": {"type": "text", "rests_on": "true"}}}}, "goes with `link`"),
        ({"fields": {"CLM": {f"x{n}": TEXT for n in range(101)}}}, "at most 100"),
        ({"gates": {"G2": {"kind": "QST"}}}, "G2 can't apply to QST"),
    ],
)
def test_what_is_built_in_cannot_be_redefined(settings, said):
    with pytest.raises(ValidationError, match=said):
        config(**settings)


def test_a_name_means_what_its_own_kind_says():
    fields = {
        "text": TEXT,
        "supports": TEXT,
        "json": TEXT,
        "说明": {"type": "prose"},
        "source": {"link": "any"},
    }
    model = config(kinds={"QST": {"fields": fields}}).card_schema.kinds["QST"]
    card = model.model_validate({"id": "QST-a", "title": "A", **dict.fromkeys(fields, "x")})
    assert [path for path, _ in prose_of(card)] == [("title",), ("说明",)]
    assert main_text(card) == "x" and not hasattr(card, "supports")
    links = {field.name: link for field, link in link_fields(model)}
    assert links.keys() == {"about", "superseded_by", "source"} and links["source"].role is Role.REFERS


def test_declaring_fields_changes_no_fingerprint():
    types = [{"type": name} for name in ("text", "prose", "number", "date", "url")] + [{"choice": "a"}]
    declared = {f"x{n}": field for n, field in enumerate([*types, {"link": "CLM"}])}
    declared |= {f"many_{name}": field | {"list": True, "required": True} for name, field in declared.items()}
    schema = config(fields={"FRM": declared, "TH": declared}).card_schema
    card = {"id": "FRM-a", "title": "A", "authors": "a", "source": "PPR-a", "source_version": "1"}
    card |= {"overview": "It.", "theorems": [{"id": "TH-1", "statement": "So.", "tags": "t"}]}
    assert "x0" in fields_of(schema.parts["TH"])
    assert len({fingerprint(each.kinds["FRM"].model_validate(card)) for each in (schema, BUILT_IN)}) == 1


def test_a_branch_may_add_but_not_change():
    link, choice = {"link": "CLM", "rests_on": True}, {"choice": "a"}
    base = config(kinds={"QST": {"fields": {"x": link}}, "OLD": {}}, fields={"PPR": {"y": choice, "z": TEXT}})
    branch = config(
        kinds={"QST": {"fields": {"x": {"link": "TH"}, "new": TEXT}}, "NEW": {}},
        fields={"PPR": {"y": {"choice": "b"}, "z": {"choice": "c"}}, "CLM": {"w": TEXT}},
    )
    held = config(
        kinds={"QST": {"fields": {"x": link | {"link": ["CLM", "TH"]}, "new": TEXT}}, "NEW": {}, "OLD": {}},
        fields={"PPR": {"y": {"choice": ["a", "b"]}, "z": TEXT}, "CLM": {"w": TEXT}},
    )
    assert config(**branch.under(base)) == held


def test_a_blank_option_is_absent():
    blank = config(
        kinds={"EXP": "", "QST": {"title": "~", "fields": {"x": TEXT | {"label": "~", "list": ""}}}}
    )
    assert blank == config(kinds={"EXP": {}, "QST": {"fields": {"x": TEXT}}})


@pytest.mark.parametrize("blank", ["", "~", "null"])
def test_a_blank_field_of_a_part_is_absent(blank):
    own = {"due": {"type": "date"}, "lead": TEXT, "see": {"link": "CLM"}}
    model = config(fields={"TH": own}).card_schema.parts["TH"]
    theorem = {"id": "TH-1", "statement": "So."}
    assert content_of(model.model_validate(theorem | dict.fromkeys(own, blank))) == theorem
