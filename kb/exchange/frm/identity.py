"""What a document says of itself: its ID and title, its source, and how much of which version it covers."""

import re
from dataclasses import dataclass

from kb.errors import KbError
from kb.exchange.frm.labels import masked
from kb.exchange.frm.outline import TITLE_NAMES, Outline
from kb.exchange.frm.references import references
from kb.exchange.plan import Plan
from kb.model import ids
from kb.model.cards import Source

_ARXIV_NUMBER = r"\d{4}\.\d{4,5}"
_ARXIV = re.compile(rf"arxiv(?:[:： ]{{0,2}}|\.org/(?:abs|pdf)/)({_ARXIV_NUMBER})(v\d+)?", re.IGNORECASE)
_VERSION = re.compile(
    r"(?:版本锚定|锚定版本|(?:^|(?<=\. )|(?<=。)|source[ _])version\**[:：]|^版本\**[:：]"
    r"|(?:pinned|anchored) (?:to|at)(?: version)?)"
    r"[*'\" 为于:：]*+(v?\d++(?>(?:[.-]\d++)*))",
    re.IGNORECASE | re.MULTILINE,
)
_COVERS = re.compile(
    r"(?:本(?:重建|卡|形式化)覆盖|This (?:reconstruction|formali[sz]ation|card) covers )"
    r"(.{1,300}?)(?:[，；。;]|\.(?: |$)|,? (?:and is |with the )?(?:pinned|anchored|version)|$)",
    re.MULTILINE,
)
_BETWEEN_SECTIONS = re.compile(r"(?:、|与|以及|,? and |, )(?![^(（]*[)）])")
_GENERIC_TITLE = re.compile(r"(?:formali[sz]ation|形式化)?", re.IGNORECASE)


@dataclass(frozen=True)
class Given:
    """What the command line says, which goes before what the document says."""

    id: str = ""
    source: str = ""
    version: str = ""


@dataclass(frozen=True)
class Identity:
    id: str
    title: str
    source: str
    source_basis: str
    arxiv: str
    version: str
    covers: list[str]


def _checked(name: str, kind: str, option: str) -> str:
    if name and (not re.fullmatch(f"{kind}-{ids.SLUG}", name) or len(name) > ids.MAX_LENGTH):
        raise KbError(
            f"{name} is not a valid ID here. Give {option} {kind}-slug, in ASCII letters and digits"
        )
    return name


def _named(text: str, kind: str) -> list[str]:
    return [found.id for found in references(text) if ids.kind_of(found.id) == kind]


def _stated(text: str, label: str, kind: str) -> str:
    """The ID that follows a label, as in `Source: PPR-x`."""
    line = re.search(rf"^[*]*(?:{label})[*]*[:：].*", text, re.IGNORECASE | re.MULTILINE)
    return next(iter(_named(line[0], kind)), "") if line else ""


def identify(outline: Outline, stem: str, given: Given, plan: Plan) -> Identity:
    title = outline.title.text.strip("* ") if outline.title else outline.properties.first(*TITLE_NAMES)
    stated_lines = [f"{name}: {value}" for name, value in outline.properties.values]
    preamble = "\n".join([*stated_lines, *(block.text for block in outline.preamble)])
    front = "\n".join([preamble, *(block.text for block in outline.overview)])
    papers = _named(front, "PPR")
    stated_source = _checked(given.source, "PPR", "--source") or _stated(preamble, "source|来源", "PPR")
    card_id = (
        given.id
        or _stated(preamble, "id", "FRM")
        or next(iter(_named(f"{title}\n{outline.properties.first(*TITLE_NAMES)}", "FRM")), "")
        or (f"FRM-{stem[4:]}" if stem.casefold().startswith("frm-") else "")
        or next((f"FRM-{ids.slug_of(paper)}" for paper in (stated_source, *papers) if paper), f"FRM-{stem}")
    )
    _checked(card_id, "FRM", "--id")
    paper_with_slug = f"PPR-{ids.slug_of(card_id)}"
    preprints = [(match[1], match[2] or "") for match in _ARXIV.finditer(front)]
    by_number = {card.arxiv.partition("v")[0]: card.id for _, card in plan.graph.each(Source)}
    choices = (
        (stated_source, "it is stated"),
        (
            paper_with_slug if paper_with_slug in papers or plan.existing(paper_with_slug) else "",
            "it has the same slug",
        ),
        (papers[0] if papers else "", "it is the first source that the overview names"),
        (by_number.get(preprints[0][0], "") if preprints else "", "it has that arXiv number"),
        (paper_with_slug, "the document names no source; give --source if this is wrong"),
    )
    source, basis = next(choice for choice in choices if choice[0])
    _checked(source, "PPR", "--source")
    arxiv, version = _preprint(source, preprints, by_number)
    if not version and (stated := _VERSION.search(front)):
        version = stated[1]
    covered = _COVERS.search(masked(front))
    covers = _BETWEEN_SECTIONS.split(front[slice(*covered.span(1))]) if covered else []
    short = title.removeprefix(card_id).lstrip(" :：—–-") if _named(title, "FRM")[:1] == [card_id] else title
    title = title if _GENERIC_TITLE.fullmatch(short) else short
    return Identity(card_id, title.strip() or card_id, source, basis, arxiv, given.version or version, covers)


def _preprint(source: str, preprints: list[tuple[str, str]], by_number: dict[str, str]) -> tuple[str, str]:
    """The source's arXiv number and version. Another paper's version must not be taken for it."""
    numbers = {number for number, _ in preprints}
    own = {number for number in numbers if number in source or by_number.get(number) == source}
    if (
        not own
        and len(numbers) == 1
        and not re.search(_ARXIV_NUMBER, source)
        and not numbers & by_number.keys()
    ):
        own = numbers
    versions = {version for number, version in preprints if number in own and version}
    return min(own, default=""), versions.pop() if len(versions) == 1 else ""
