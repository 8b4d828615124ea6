"""The IDs that a text names, with ranges spelt out, and the role that the words around give each."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from kb.exchange.frm.labels import masked
from kb.model import ids
from kb.model.schema import BUILT_IN

LONGEST_RANGE = 100

_SLUG = r"[A-Za-z0-9]++(?>(?:[._-][A-Za-z0-9]++)*)"
ID = re.compile(rf"FRM-{_SLUG}/(?:AX|TH|OB|AR)-{_SLUG}|(?:{'|'.join(BUILT_IN.titles)})-{_SLUG}")
_NAME = re.compile(
    rf"""(?<![A-Za-z0-9_.-]) (?:
        (?P<kind>{"|".join(BUILT_IN.titles)})-(?P<first>\d{{1,6}})
        (?: [ ]?(?:\.{{2,3}}|…{{1,2}}|[~～–—至到-])[ ]?(?P=kind)-
          | (?:\.{{2,3}}|[…~～–至])
          | [ ]through[ ](?P=kind)-
          | [ ]to[ ](?!TH|CLM)(?P=kind)-  # `from TH-1 to TH-2` is a step
        ) (?P<last>\d{{1,6}}) (?![A-Za-z0-9]|\.\d)
      | (?P<shared>AX|TH|OB|AR)-(?P<numbers>\d{{1,6}}(?>(?:/\d{{1,6}})+))
      | {ID.pattern}
    )""",
    re.VERBOSE | re.ASCII,
)

Role = Literal["premise", "conclusion", "mention"]

_FROM = r"由(?!此)|基于|依据|根据|来自|前提|\b(?:from|by|given|using|since|premises?)\b"
_TO = (
    r"推出|推得|导出|得到|得出|可得|证明|支撑|支持|因此|所以|由此|结论|[→⇒⟹]|[-=]>"
    r"|\b(?:derives?|yields?|gives?|impl(?:y|ies)|proves?|concludes?|conclusion|supports?|supporting"
    r"|therefore|hence|thus|leads? to)\b"
)
_NOT = r"(?:不|未|非|无法|无需)[能足以依赖是]{0,2}|\b(?:not|cannot|never|without|fails? to)\b ?|n['’]t "
_CUE = rf"(?P<no>(?:{_NOT})(?:{_FROM}|{_TO}|\Z)|(?:不依赖|无需) ?\Z)|(?P<from>{_FROM})|(?P<to>{_TO}"
_CUE_IN_TEXT = re.compile(f"{_CUE})", re.IGNORECASE)
_CUE_IN_TITLE = re.compile(rf"{_CUE}|\bto\b)", re.IGNORECASE)
_DENIAL = re.compile(
    r"不(?!同|确定性|变)|[未没否]|无法|难以|存疑|可能|或许|n['’]t"
    r"|\b(?:no|not|none|never|neither|cannot|fails?|too|whether|if|unclear|doubtful|insufficient|may|might|hardly)\b",
    re.I,
)
_CLAUSE_END = re.compile(r"[，；。：,;:]|\. ")
_LISTED = re.compile(r"[\[\]`*, ，、/+&与和及]*+(?:and[\[`* ]*+)?")
_NEAR = 12
"""In running text, a cue speaks only of an ID that follows within so many characters."""


class Reference(NamedTuple):
    id: str
    start: int
    end: int
    fault: str = ""
    """Set on the last ID of a range that was not spelt out."""


def references(text: str) -> Iterator[Reference]:
    for match in _NAME.finditer(masked(text)):
        names, fault = [match[0]], ""
        if match["shared"]:
            names = [f"{match['shared']}-{number}" for number in match["numbers"].split("/")]
        elif match["kind"]:
            first, last = int(match["first"]), int(match["last"])
            numbers = list(range(first, last + 1)) if 0 <= last - first < LONGEST_RANGE else []
            fault = "" if numbers else f"`{match[0]}` runs backwards or over more than {LONGEST_RANGE} IDs"
            width = len(match["first"]) if match["first"].startswith("0") else 0
            names = [f"{match['kind']}-{number:0{width}}" for number in numbers or (first, last)]
        for index, name in enumerate(names):
            yield Reference(name, *match.span(), fault if index else "")


def own_ids(text: str) -> list[str]:
    """What could be IDs of an owner's kinds."""
    found = re.findall(rf"(?<![A-Za-z0-9_./-])[A-Z]{{2,8}}-{_SLUG}", masked(text))
    return [name for name in found if ids.kind_of(name) not in BUILT_IN.titles]


def roles(text: str, *, is_title: bool) -> list[tuple[Reference, Role]]:
    """`由 AX-1 推出 TH-1` and `TH-1 from AX-1` both make AX-1 a premise and TH-1 a conclusion."""
    plain, cue_pattern = masked(text), _CUE_IN_TITLE if is_title else _CUE_IN_TEXT
    found: list[tuple[Reference, Role]] = []
    role: Role = "premise"
    cursor, uncued = 0, is_title
    for reference in references(text):
        gap = plain[cursor : reference.start]
        cursor = reference.end
        cues = list(cue_pattern.finditer(gap))
        if cues and (is_title or len(gap) - cues[-1].end() <= _NEAR):
            by_cue: dict[str | None, Role] = {"no": "mention", "from": "premise", "to": "conclusion"}
            role = by_cue[cues[-1].lastgroup]
            # Wherever in its clause a denial or a doubt stands, no support may be read into it.
            if role == "conclusion" and _DENIAL.search(_CLAUSE_END.split(gap[: cues[-1].end()])[-1]):
                role = "mention"
            if uncued and role == "premise":
                found = [(each, "conclusion" if is_claim(each.id) else was) for each, was in found]
            uncued = False
        elif not is_title and not _LISTED.fullmatch(gap):
            role = "premise"
        found.append((reference, role))
    return found


def is_claim(name: str) -> bool:
    return name.rpartition("/")[2].startswith(("TH-", "CLM-"))
