"""The types of the built-in fields. Each says what its field is, and what the site calls it."""

from typing import Annotated, Literal

from kb.model.fields import Filled, Many, Mapping
from kb.model.links import CLAIM_KINDS, PREMISE_KINDS, TERM_KINDS, LinkType, Role
from kb.model.meanings import Meaning, Words

PARTS = Meaning("parts")
SET_UP = Meaning("set-up")

Prose = Annotated[str, Meaning("prose")]
Paragraphs = Annotated[Many[Filled], Meaning("prose")]
MainText = Annotated[str, Meaning("prose", is_main=True)]
Quote = Annotated[str, Meaning("quote")]

Authors = Annotated[Many[Filled], Meaning("text", Words("Card by", "卡片作者"))]
Tags = Annotated[Many[Filled], Meaning("text", Words("Tags", "标签"))]
Notes = Annotated[str, Meaning("prose", Words("Notes", "备注"))]
Formerly = Annotated[Many[Filled], Meaning("text", Words("Former IDs", "曾用 ID"))]
Locator = Annotated[str, Meaning("text", Words("Where", "出处"))]
Scope = Annotated[Mapping[Filled], Meaning("pairs", Words("Scope", "适用范围"))]
ArgumentType = Annotated[Literal["derivation", "empirical"], Meaning("text", Words("Type", "类型"))]
Creators = Annotated[Many[Filled], Meaning("text", Words("Written by", "作者"))]
Year = Annotated[int | None, Meaning("number", Words("Year", "年份"))]
Arxiv = Annotated[str, Meaning("url", Words("arXiv", "arXiv"), resolver="https://arxiv.org/abs/")]
Doi = Annotated[str, Meaning("url", Words("DOI", "DOI"), resolver="https://doi.org/")]
Url = Annotated[str, Meaning("url", Words("Address", "网址"))]
Version = Annotated[str, Meaning("text", Words("Version", "版本"))]
LocalCopy = Annotated[str, Meaning("text", Words("Local copy", "本地副本"))]
VersionRead = Annotated[str, Meaning("text", Words("Version read", "所读版本"))]
Covers = Annotated[Many[Filled], Meaning("prose", Words("Covers", "涵盖范围"))]
Aliases = Annotated[Many[Filled], Meaning("text", Words("Also called", "别名"))]
Metrics = Annotated[Many[Filled], Meaning("prose", Words("Metrics", "指标"))]
Needs = Annotated[Many[Filled], Meaning("text", Words("Needs", "所需方面"))]
Facet = Annotated[str, Meaning("text", Words("Facet", "方面"))]
Holdout = Annotated[Many[Filled], Meaning("text", Words("Holdout", "留出数据"))]
Reason = Annotated[str, Meaning("prose", Words("Reason", "理由"))]
Impact = Annotated[str, Meaning("prose", Words("Impact", "影响"))]
Resolution = Annotated[str, Meaning("prose", Words("Resolution", "解决方式"))]


def _link(link: LinkType, label: Words, back: Words) -> Meaning:
    return Meaning("link", label, link, back)


OfSource = Annotated[
    str, _link(LinkType(Role.RESTS, ("PPR",)), Words("Source", "文献"), Words("Source of", "来源于此"))
]
Concepts = Annotated[
    Many[Filled],
    _link(LinkType(Role.RESTS, TERM_KINDS), Words("Concepts", "概念"), Words("Used by", "使用者")),
]
Broader = Annotated[
    Many[Filled],
    _link(LinkType(Role.RESTS, TERM_KINDS), Words("Broader", "上位概念"), Words("Narrower", "下位概念")),
]
Assumes = Annotated[
    Many[Filled],
    _link(
        LinkType(Role.RESTS, ("AX", *CLAIM_KINDS)),
        Words("Assumes", "假设"),
        Words("Assumed by", "以此为假设"),
    ),
]
Premises = Annotated[
    Many[Filled],
    _link(LinkType(Role.RESTS, PREMISE_KINDS), Words("Premises", "前提"), Words("Premise of", "以此为前提")),
]
FromTheorem = Annotated[
    str,
    _link(LinkType(Role.RESTS, ("TH",)), Words("Projected from", "投影自"), Words("Projected to", "投影为")),
]
FromObservation = Annotated[
    str,
    _link(LinkType(Role.RESTS, ("OB",)), Words("Projected from", "投影自"), Words("Projected to", "投影为")),
]
Follows = Annotated[
    str, _link(LinkType(Role.RESTS, ("PRO",)), Words("Protocol", "协议"), Words("Followed by", "遵循者"))
]
Concludes = Annotated[
    Many[Filled],
    _link(LinkType(Role.CARRIES, CLAIM_KINDS), Words("Concludes", "结论"), Words("Concluded by", "得自论证")),
]
Verifies = Annotated[
    Many[Filled],
    _link(LinkType(Role.BEARS, CLAIM_KINDS), Words("Verifies", "检验对象"), Words("Checked by", "相关检验")),
]
Supports = Annotated[
    Many[Filled],
    _link(LinkType(Role.BEARS, CLAIM_KINDS), Words("Supports", "支持"), Words("Reported by", "报告者")),
]
Contradicts = Annotated[
    Many[Filled],
    _link(
        LinkType(Role.BEARS, CLAIM_KINDS), Words("Contradicts", "反驳"), Words("Contradicted by", "反驳者")
    ),
]
Between = Annotated[
    Many[Filled],
    _link(LinkType(Role.BEARS, CLAIM_KINDS), Words("Between", "冲突各方"), Words("In conflict", "所涉冲突")),
]
Amends = Annotated[
    str, _link(LinkType(Role.REFERS, same_kind=True), Words("Amends", "修订"), Words("Amended by", "修订者"))
]
SupersededBy = Annotated[
    str,
    _link(
        LinkType(Role.REFERS, same_kind=True),
        Words("Superseded by", "已被取代，见"),
        Words("Supersedes", "取代"),
    ),
]
About = Annotated[
    Many[Filled], _link(LinkType(Role.REFERS), Words("About", "涉及"), Words("Subject of", "涉及此项"))
]
