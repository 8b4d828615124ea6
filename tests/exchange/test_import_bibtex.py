"""The entries here are made up, in the layouts that each exporter uses."""

import pytest
import yaml

LIBRARY = r"""% Kept by nobody@example.org
@string{jt = "Journal of " # {Tests}}
@misc{arxivstyle2099,
      title={100% Safe & Sound: $\ell_{1}$ Costs for $5},
      author={Ann Example and Jan van der Sample},
      year={2099}, eprint={9901.00010}, archivePrefix={arXiv}, primaryClass={cs.RO},
      url={https://arxiv.org/abs/9901.00010v2},
}
@article{zotero_style_2098,
	title = {{CVaR} at \${\textbackslash}alpha\$ with \texttt{k\_max} and \ours{}},
	doi = {10.0000/a\_b},
	journal = JT # " Letters",
	author = {M{\"u}ster, Mar{\'\i}a and 张, 三 and {Search and Rescue Lab} and others},
	month = jun, year = 2098,
	note = {arXiv:9801.00020 [cs]},
	keywords = {Risk, 规划},
	file = {PDF:files/1/a.pdf:application/pdf},
}
@inproceedings{better:style/1,
  title = {On {{Braces}} and {\ensuremath{\beta}}},
  author = {family=Sample, given=Jan, prefix=van der, useprefix=true},
  crossref = {Volume}, related = {absent},
  url = {https://example.org/a}, url = {https://example.org/b},
}
@proceedings{volume, title = "Volume", date = {2097-03-01}}
% @misc{old, title = {Gone}}
@comment{jabref-meta: databaseType:bibtex;}
"""


def card(base, name):
    return yaml.safe_load(base.read(f"cards/{name}.yaml"))


def bring(base, text, *flags, code=0):
    base.write("in.bib", text)
    return base.kb("import", "bibtex", "in.bib", *flags, code=code)


@pytest.mark.parametrize(
    "text", [LIBRARY, "\ufeff" + LIBRARY.replace("\n", "\r\n")], ids=["clean", "windows"]
)
def test_exports_become_sources(base, text):
    bring(base, text)
    arxiv, zotero, better = (
        card(base, f"PPR-{slug}") for slug in ("arxivstyle2099", "zotero_style_2098", "better-style-1")
    )
    assert arxiv["title"] == r"100% Safe & Sound: $\ell_{1}$ Costs for $5"
    assert arxiv["creators"] == ["Ann Example", "Jan van der Sample"]
    assert (arxiv["arxiv"], arxiv["version"], arxiv["year"]) == ("9901.00010", "v2", 2099)
    assert zotero["title"] == r"CVaR at $\alpha$ with k_max and \ours"
    assert zotero["creators"] == ["María Müster", "张三", "Search and Rescue Lab", "et al."]
    assert (zotero["doi"], zotero["arxiv"], zotero["tags"]) == ("10.0000/a_b", "9801.00020", ["Risk", "规划"])
    assert "journal: Journal of Tests Letters" in zotero["notes"] and "file" not in zotero
    assert (better["title"], better["creators"]) == (r"On Braces and $\beta$", ["Jan van der Sample"])
    assert (better["about"], better["year"]) == (["PPR-volume"], 2097)
    assert "https://example.org/b" in better["notes"] and "absent" in better["notes"]
    assert base.rules() == []


def test_a_dry_run_and_a_repeat_write_nothing(base):
    base.write("in.bib", LIBRARY)
    before = base.snapshot()
    account = base.json("import", "bibtex", "in.bib", "--dry-run", code=0)
    assert base.snapshot() == before
    assert [each["outcome"] for each in account["items"]] == ["created"] * 4 + ["left-out"]
    assert [each["outcome"] for each in account["links"]] == ["linked", "noted"]
    bring(base, LIBRARY)
    after = base.snapshot()
    bring(base, LIBRARY)
    assert base.snapshot() == after


def test_a_known_work_gets_no_second_card(base):
    result = bring(base, "@article{k, title={T}, journal={arXiv preprint arXiv:2506.06664}}")
    assert "as PPR-2506.06664" in result.stdout and "Wrote 0 files" in result.stdout


def test_a_work_listed_twice_gets_one_card(base):
    result = bring(base, "@misc{a, title={T}, doi={10.1/X}}\n@misc{b, title={T}, doi={10.1/x}}")
    assert "as PPR-a" in result.stdout and "Wrote 1 file" in result.stdout


def test_keys_that_are_no_slugs_stay_apart(base):
    keys = ["张2020", "李2020", "a:b", "a/b", "Key", "key", "../../x", "k" * 300]
    bring(base, "\n".join(f"@misc{{{key}, title={{[[CPT-none]]}}}}" for key in keys))
    assert len(list(base.root.glob("cards/PPR-*"))) == 1 + len(keys)
    assert base.rules() == []


def test_a_mapping_skips_types_and_omits_fields(base):
    base.write("map.yaml", "types: {proceedings: skip}\nomit: [file]\n")
    bring(base, LIBRARY, "--map", "map.yaml")
    assert not (base.root / "cards/PPR-volume.yaml").exists()
    assert "a.pdf" not in card(base, "PPR-zotero_style_2098")["notes"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@misc{b, title={x,\n", "in.bib:2: the entry is cut off"),
        ("@misc{b, title={x} year={2000}}", "in.bib:2: a comma is missing"),
        ("@misc{a, title={other}}", "in.bib:2: an earlier, different entry"),
        ("@misc{, title={x}}", "in.bib:2: the entry has no key"),
        ("@misc b", "in.bib:2: expected {"),
        ("@string{s={xx}}\n" + "@string{s=s#s}\n" * 30, "over 1 MiB"),
    ],
)
def test_a_malformed_entry_is_named_and_nothing_is_written(base, text, cause):
    assert cause in bring(base, "@misc{a, title={fine}}\n" + text, code=2).stderr
    assert not (base.root / "cards/PPR-a.yaml").exists()


def test_an_export_comes_back(base):
    fields = {
        "title": r"50% of $x_{i}$ & {a} \b ~^<> 词",
        "creators": ["A and B Lab", "et al."],
        "year": 2020,
    }
    base.write("cards/PPR-x.yaml", yaml.safe_dump({"id": "PPR-x", **fields}))
    text = base.kb("export", "bibtex", code=0).stdout
    (base.root / "cards/PPR-x.yaml").unlink()
    bring(base, text)
    assert card(base, "PPR-x").items() >= fields.items()
