"""What a PDF says about itself, on its first page and in its document properties."""

import re
from itertools import dropwhile, takewhile
from statistics import median
from unicodedata import normalize

from kb.exchange.sources import byline
from kb.exchange.sources.identifiers import ARXIV, DOI, arxiv_of
from kb.exchange.sources.layout import Line
from kb.exchange.sources.paper import Paper
from kb.exchange.sources.pdf import Pdf

_LONGEST_TITLE = 300
_STAMP = re.compile(rf"arXiv:({ARXIV})\s+(?:\[[\w.-]+\]\s+)?\d{{1,2}} [A-Z][a-z]{{2}} \d{{4}}")
_DOI_LABEL = r"(?i:(?:https?://)?(?:dx\.)?doi\.org/|doi\s*[:：]?\s*|digital object identifier:?\s*)"
_REFERENCES = re.compile(r"(?i)[\d. ]*(?:references|bibliography|参\s*考\s*文\s*献)[:：]?")
_HEADING = re.compile(r"(?i)\d+\.? .*|abstract|introduction|摘\s*要")
_WIDE = "[\u3000-\u9fff\uff00-\uffef]"


def describe(pdf: Pdf, file_stem: str) -> Paper:
    """Programs fill the properties with file names and logins. So one counts only if the page has it too."""
    rest = {f"PDF {key.lower()}": value for key, value in pdf.properties.items() if value}
    printed = _letters("".join(pdf.pages[:1]))
    remarks = {}
    heading = _largest_type(pdf.first_page)
    title, largest = pdf.properties["Title"], _title(heading)
    if _letters(title) and _letters(title) in printed and (len(title) > 20 or len(title) >= len(largest)):
        del rest["PDF title"]
    elif title := largest:
        remarks["title"] = f"it is the largest type on page 1: {title}"
    else:
        remarks["title"] = "the PDF gives none, so the file's name stands in"
    creators = _names(pdf.properties["Author"])
    if creators and all(_letters(name) and _letters(name) in printed for name in creators):
        del rest["PDF author"]
    elif creators := byline.creators(pdf.first_page, heading if largest else []):
        remarks["creators"] = f"they are the names under the title on page 1: {', '.join(creators)}"
    stamp = next(filter(None, (_STAMP.fullmatch(line.text) for line in pdf.first_page)), None)
    arxiv, version = arxiv_of(stamp[1]) if stamp else ("", "")
    fields = {
        "title": title or file_stem,
        "creators": creators,
        "arxiv": arxiv,
        "doi": _doi(pdf),
        "version": version,
    }
    return Paper("PDF", f"sha256:{pdf.digest}", arxiv or file_stem, fields, rest, pdf, remarks)


def _letters(text: str) -> str:
    return "".join(each for each in normalize("NFKD", text).casefold() if each.isalnum())


def _largest_type(page: list[Line]) -> list[Line]:
    lines = [line for line in page if line.is_upright and len(_letters(line.text)) > 1]
    if not lines:
        return []
    largest = max(line.size for line in lines)
    if largest < 1.15 * median(glyph.size for line in lines for glyph in line.glyphs):
        return []

    def is_large(line: Line) -> bool:
        return line.size > 0.97 * largest

    return list(takewhile(is_large, dropwhile(lambda line: not is_large(line), lines)))


def _title(heading: list[Line]) -> str:
    title = "\n".join(line.text for line in heading).rstrip("∗*†‡ ")
    title = re.sub(rf"(?<={_WIDE})\n(?={_WIDE})|(?<=-)\n", "", title).replace("\n", " ")
    return "" if len(title) > _LONGEST_TITLE or _HEADING.fullmatch(title) else title


def _names(author: str) -> list[str]:
    names = [name.strip() for name in re.split(r"[;；，、]|,? and | & ", author) if name.strip()]
    listed = []
    for name in names:
        parts = [part.strip() for part in name.split(",") if part.strip()]
        if all(" " in part or re.match(_WIDE, part) for part in parts):
            listed += parts
        else:
            listed.append(" ".join(reversed(parts)) if len(parts) == 2 else name)
    return listed


def _doi(pdf: Pdf) -> str:
    """A DOI within the running text may be that of another work, and so may one of several."""
    found = re.findall(DOI, f"{pdf.properties['doi']} {pdf.properties['Subject']}")
    if not found:
        lines = list(takewhile(lambda line: not _REFERENCES.fullmatch(line.text), pdf.first_page))
        top = max((line.baseline for line in lines), default=0)
        for line in lines:
            find = re.search if line.baseline > top - line.size else re.match
            if match := find(rf"{_DOI_LABEL}({DOI})", line.text):
                found.append(match[1])
    dois = {doi.casefold(): doi for doi in map(_without_punctuation, found)}
    # One that ends so goes on in the next line.
    whole = [doi for doi in dois.values() if not doi.endswith(("-", "/", "_"))]
    return whole[0] if len(whole) == len(dois) == 1 else ""


def _without_punctuation(doi: str) -> str:
    doi = re.split(_WIDE, doi)[0].rstrip(".,;")
    return doi.removesuffix(")") if doi.count(")") > doi.count("(") else doi
