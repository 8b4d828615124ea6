"""The entries here are made up, in the layouts that each exporter uses."""

import pytest
import yaml

from kb.exchange.tools.latex import plain
from kb.exchange.tools.names import names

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
        ("@misc{a, title={other}}", "in.bib:2: another work, on line 1, has the key a"),
        ("@misc{, title={x}}", "in.bib:2: the entry has no key"),
        ("@misc{b, title={x}},\n year={2000}}", "in.bib:2: a } too many"),
        ("@misc b", "in.bib:2: expected {"),
        ("@string{s={xx}}\n" + "@string{s=s#s}\n" * 30, "over 1 MiB"),
    ],
)
def test_a_malformed_entry_is_named_and_the_others_arrive(base, text, cause):
    result = bring(base, "@misc{a, title={fine}}\n" + text + "\n@misc{z, title={last}}", code=1)
    assert cause in result.stderr
    assert (card(base, "PPR-a")["title"], card(base, "PPR-z")["title"]) == ("fine", "last")


def test_json_reports_a_malformed_entry(base):
    base.write("in.bib", "@misc{a, title={x}, crossref={a}}\n@misc{b, title={y}\n")
    account = base.json("import", "bibtex", "in.bib", code=1)
    assert [each["outcome"] for each in account["items"]] == ["created", "left-out"]


def test_a_file_with_no_good_entry_is_an_error(base):
    assert "in.bib:1: the entry is cut off" in bring(base, "@misc{b, title={x,\n", code=2).stderr


@pytest.mark.parametrize(
    ("second", "code"),
    [
        ("title={Grasping, Part II}, author={Roe, Kim}", 1),
        ("title={Grasping, Part I}, author={Example, Ann}", 1),
        ("title={Grasping, Part I}, doi={10.1/other}", 1),
        ("title={{G}rasping, part {I}.}, author={K. Roe}, pages={1}", 0),
        ("title={Retitled}, doi={10.1/ONE}", 0),
    ],
)
def test_another_work_under_a_taken_key_fails(base, second, code):
    first = "@article{k, title={Grasping, Part I}, author={Roe, Kim}, doi={10.1/one}}\n"
    bring(base, f"{first}@article{{k, {second}}}", code=code)
    before = base.read("cards/PPR-k.yaml")
    for key in "kK":
        bring(base, f"@article{{{key}, {second}}}", code=code)
    assert base.read("cards/PPR-k.yaml") == before


def test_nothing_links_to_the_other_work_under_a_taken_key(base):
    bring(base, "@book{k, title={One}}")
    bring(base, "@book{k, title={Two}}\n@inbook{c, title={Chapter}, crossref={k}}", code=1)
    assert "about" not in card(base, "PPR-c")


def test_chapters_may_share_the_doi_of_their_book(base):
    text = "@book{a, title={Book}, doi={10.1/b}}\n@incollection{b, title={Chapter}, doi={10.1/b}}\n"
    assert "Wrote 2 files" in bring(base, text).stdout
    assert "as PPR-b" in bring(base, "@inbook{c, title={Chapter}, doi={10.1/b}}").stdout


def test_comments_hide_what_they_hold_and_nothing_else(base):
    text = """Kept by ann@example (work).
@misc{a%1, % from Ann, who said "check {this"
  % title = {Old}, year = 1990,
  title = {100% New}, url = "https://example.org/a%20b", year = 2020 % or 2021, maybe
} % @misc{gone, title={x}}
%@misc{cut,
%  title = {x},
@Comment a remark
@comment{
@misc{hidden, title={x}}
}
@misc(b, title={Round (one)} % so, there
)
"""
    result = bring(base, text)
    assert "Wrote 2 files" in result.stdout and result.stdout.count("commented out") == 3
    first = card(base, "PPR-a-1")
    assert (first["title"], first["year"], first["url"]) == ("100% New", 2020, "https://example.org/a%20b")


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Within $\pm$0.1\% {A}ccuracy on mm$^2$", "Within ±0.1% Accuracy on mm$^2$"),
        (r"A 2$\times$2 Grid in $n^2$3", r"A 2×2 Grid in \(n^2\)3"),
        (r"The $ k $-Means of 640$\times $ 480", r"The $k$-Means of 640$\times$ 480"),
        (r"From $5 to $6 with {B} and $x$", "From $5 to $6 with B and $x$"),
        (r"10\textsuperscript{-6} H\textsubscript{2}O", "10⁻⁶ H₂O"),
        (r"4\textsuperscript{th} \textsuperscript{$\alpha$}", r"4$^{\text{th}}$ $^{\alpha}$"),
        (r"$\{$SlipNet$\}$ and $$\backslash$alpha $-Risk", r"SlipNet and $\alpha$-Risk"),
        (r"{\(\pi\)}-Net\({}^{\mbox{2}}\)", r"$\pi$-Net${}^{\text{2}}$"),
        (r"{\textdollar}{\textbackslash}hat\{o\}{\textdollar}", r"$\hat{o}$"),
        (r"3\${\textbackslash}times\$3", "3×3"),
        (r"{$}\ell_1{$} {\ensuremath{\mathbb{R}^{n_{1}}}}", r"$\ell_1$ $\mathbb{R}^{n_{1}}$"),
        (r"CO<sub>2</sub> \&amp; {\textless}i{\textgreater}Ants{\textless}/i{\textgreater}", "CO₂ & Ants"),
        (r"{\noopsort{a}}On \url{a.org} and \cite{b}", r"On a.org and \cite{b}"),
    ],
)
def test_titles(latex, text):
    assert plain(latex) == text


@pytest.mark.parametrize(
    ("latex", "people"),
    [
        ("王小一,李小二,赵小三", "王小一|李小二|赵小三"),
        ("王小一，李二, 等", "王小一|李二|et al."),
        ("王一;李二、赵三", "王一|李二|赵三"),
        ("欧阳, 小明 and 张, 三", "欧阳小明|张三"),
        ("王一, 李二", "王一, 李二"),
        ("Ann Example, Jan Sample, Kim Roe, and Bo Li", "Ann Example|Jan Sample|Kim Roe|Bo Li"),
        ("A. Example, J. Sample and K. Roe et al.", "A. Example|J. Sample|K. Roe|et al."),
        (r"Example, A., Sample, J.-P. \& Roe, K.", "A. Example|J.-P. Sample|K. Roe"),
        ("Example, Ann; Sample, Jan", "Ann Example|Jan Sample"),
        ("Ann Example, Jan Sample", "Ann Example, Jan Sample"),
        ("Ruiz Soto, Ana Luz and Kim Roe", "Ana Luz Ruiz Soto|Kim Roe"),
        ("van der Berg, Jan Willem", "Jan Willem van der Berg"),
        ("Roe, Jr., Kim and Doe, Jo, III and Al Poe, Jr.", "Kim Roe Jr.|Jo Doe III|Al Poe Jr."),
        ("{Food, Drink; and Co} AND Kim{-}Li Roe and others", "Food, Drink; and Co|Kim-Li Roe|et al."),
    ],
)
def test_name_lists(latex, people):
    assert names(latex) == people.split("|")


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
