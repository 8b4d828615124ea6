"""The sections of a document, and the Chinese and English headings that open them."""

import re
from enum import Enum


class Section(Enum):
    """Each value lists the headings. A plural `s` and letter case are ignored."""

    OVERVIEW = "overview|summary|abstract|概述|概览|总览|综述|概要|摘要"
    DEFINITIONS = "definition|term|terminology|glossary|定义|术语"
    CONCEPTS = "concept|library concept|concepts in the library|概念|入库概念|库内概念"
    CANDIDATES = "candidate|candidate term|terms defined in the paper|论文内定义|候选术语|候选概念"
    AXIOMS = "axiom|assumption|公理|作者公理|假设"
    THEOREMS = "theorem|proposition|定理|命题"
    OBSERVATIONS = "evidence|observation|实证|证据|观察"
    ARGUMENTS = "argument|argument structure|argumentation|论证|论证结构"
    COMMENTARY = "commentary|commentaries|comment|评论|评注"
    AUTHOR = "author|作者|作者评论|作者评注"
    LIBRARY = "library|our|本库|本库评论|本库评注"
    TRACEABILITY = "traceability|追溯|可追溯性|溯源"
    REVIEW_LOG = "review log|review history|审核日志|审核记录|评审日志|评审记录|审阅记录"
    PREAMBLE = "what stands before the first section"
    OTHER = "what stands under a heading that is none of these"


SUBSECTIONS = (Section.CONCEPTS, Section.CANDIDATES, Section.AUTHOR, Section.LIBRARY)
VOICES = (Section.AUTHOR, Section.LIBRARY)
SECTION_OF_KIND = {
    "AX": Section.AXIOMS,
    "TH": Section.THEOREMS,
    "OB": Section.OBSERVATIONS,
    "AR": Section.ARGUMENTS,
}

_NAMED = {
    name: section
    for section in Section
    if section not in (Section.PREAMBLE, Section.OTHER)
    for name in section.value.split("|")
}
_LONGEST = 200
_VOICE = re.compile(r"(?:the |this )?(author|library|our)(?:['’]?s['’]?)? (?:commentary|comments?|remarks?)")
_GLOSS = re.compile(r"[(（\[【]| [—–-] |——")
_BETWEEN_NAMES = re.compile(r" ?[/&|·] ?| and |与|(?<=[a-z]) ?(?=[一-鿿])|(?<=[一-鿿]) ?(?=[a-z])")
NUMBER = re.compile(
    r"(?:§ ?)?(?P<number>\d{1,2}(?:\.\d{1,2}){0,3})(?:[.．、)）] *| +)|[一二三四五六七八九十]{1,2}、 *"
)


def section_named(heading: str) -> tuple[Section | None, bool]:
    """The section that a heading opens, and whether it says more than that: `2. Axioms (unproved)` does."""
    if len(heading) > _LONGEST:
        return None, True
    text = heading.replace("**", "").replace("__", "").strip(" *_:：").casefold()
    if number := NUMBER.match(text):
        text = text[number.end() :]
    name = _GLOSS.split(text, maxsplit=1)[0].strip()
    if name != text and text[len(name) :].lstrip()[0] in "(（[【" and text[-1] not in ")）]】":
        return None, True
    names = [voice[1]] if (voice := _VOICE.fullmatch(name)) else _BETWEEN_NAMES.split(name)
    found = [_NAMED.get(each) or _NAMED.get(each.removesuffix("s")) for each in names]
    return (found[0] if all(found) else None), name != text or len(set(found)) > 1
