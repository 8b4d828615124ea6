"""The names under a paper's title. `Google Brain` looks like a name, so in doubt there are none."""

import re
from itertools import takewhile

from kb.exchange.sources.layout import Glyph, Line
from kb.exchange.sources.scripts import runs

_FRONT_ENDS = re.compile(r"(?i)\W*(?:a ?bstract|摘\s*要|(?:1|i)?\.?\s*introduction)")
_LONGEST_FRONT = 40
_SEPARATOR = re.compile(
    r"[,;，；、·&*∗⋆†‡§¶]|\b(?:and|AND)\b|\b(?:(?:Senior|Student) )?Member, IEEE|\bFellow, IEEE"
)
_PARTICLES = frozenset(["van", "von", "der", "den", "de", "da", "del", "di", "du", "le", "la", "dos", "bin"])
_NAME_WORD = re.compile(r"[^\W\d_]+(?:(?:\.?-|['’.])[^\W\d_]+)*\.?")
_CHINESE_NAME = re.compile("[\u4e00-\u9fff]{2,3}")
_NO_PERSON = re.compile(
    r"(?i)\b(?:univ\w*|institut\w*|college|school|dep(?:t|artment)|facult\w*|academy|cent(?:er|re)|labs?"
    r"|laborator\w*|research|group|team|inc|ltd|llc|corp\w*|scien\w*|engineering|technolog\w*|tech|comput\w*"
    r"|learning|systems?|robotics|anonymous|authors?|paper|report|thesis|draft|version|the|of|for|by|in|ai"
    r"|google|deepmind|microsoft|facebook|meta|amazon|nvidia|usa|china)\b"
    "|[院系所室部司报稿者]|大学|中心|论文|研究|报告"
)


def creators(page: list[Line], title: list[Line]) -> list[str]:
    """The names in the type of the first row under the title. Affiliations are mostly in another type."""
    rows = _front(page, title[-1]) if title else []
    names: list[str] = []
    above: list[str] | None = None
    has_ended = False
    for row in rows:
        pieces = [piece for piece in row if _type(piece) == _type(rows[0][0])]
        texts = [_without_marks(piece) for piece in pieces]
        found = [name for text in texts for name in _split(text)]
        people = [name for name in found if _is_name(name)]
        others = [name for piece in row if piece not in pieces for name in _split(_without_marks(piece))]
        if not people:
            if not names:
                return []
            has_ended, above = has_ended or bool(found), None
            continue
        if has_ended or people != found or any(map(_is_name, others)):
            return []
        if above and not _goes_on(above, texts, people):
            return []
        names += people
        above = texts
    return names if len(set(names)) == len(names) else []


def _front(page: list[Line], title: Line) -> list[list[Line]]:
    """The rows between the title and the abstract, each from left to right. Empty if no abstract follows."""
    below = [piece for line in page if line.is_upright for piece in _cells(line)]
    below = [line for line in below if line.main_baseline < title.baseline - 1]
    below.sort(key=lambda line: -line.main_baseline)
    front = list(takewhile(lambda line: not _FRONT_ENDS.match(line.text), below))
    if len(front) == len(below):
        return []
    end = below[len(front)]
    rows: list[list[Line]] = []
    baseline = title.baseline
    for line in front:
        # The other column may start a little higher than the abstract.
        if line.main_baseline > end.baseline + end.size:
            if not rows or baseline - line.main_baseline > 0.6 * line.size:
                rows.append([])
                baseline = line.main_baseline
            rows[-1].append(line)
    rows = [sorted(row, key=lambda piece: piece.left) for row in rows]
    return rows if len(rows) <= _LONGEST_FRONT else []


def _cells(line: Line) -> list[Line]:
    """PDFium may give two rows as one line. A spaced heading such as `摘 要` stays whole."""
    return [line] if _FRONT_ENDS.match(line.text) else [piece for piece in line.pieces() if _letters(piece)]


def _letters(piece: Line) -> list[Glyph]:
    return [g for run in runs(piece.glyphs) if not run.mark for g in run.glyphs if g.text[-1].isalpha()]


def _type(piece: Line) -> tuple[str, int]:
    first = _letters(piece)[0]
    # Programs spread the characters of one Chinese font over several.
    return "" if first.text[-1] >= "\u4e00" else first.font, round(first.size * 2)


def _without_marks(piece: Line) -> str:
    """A footnote's mark ends a name, as a comma does."""
    return " ".join("," if run.mark else Line(run.glyphs).text for run in runs(piece.glyphs))


def _split(text: str) -> list[str]:
    names = []
    for name in filter(None, map(str.strip, _SEPARATOR.split(text))):
        if re.fullmatch("[\u4e00-\u9fff\\s]+", name):
            # A name of two characters is often spaced to the width of three.
            names += re.sub(r"(?<!\S)(\S)\s+(\S)(?!\S)", r"\1\2", name).split()
        else:
            names.append(name)
    return names


def _is_name(text: str) -> bool:
    if _NO_PERSON.search(text):
        return False
    words = [word for word in text.split() if word not in _PARTICLES]
    # Four full words may be two people with no comma between them.
    return bool(_CHINESE_NAME.fullmatch(text)) or (
        len(words) >= 2
        and sum(not word.endswith(".") for word in words) <= 3
        and all(_NAME_WORD.fullmatch(word) and word[0].isupper() for word in words)
    )


def _goes_on(above: list[str], row: list[str], people: list[str]) -> bool:
    """Whether a row right under names, in their type, is more names. One each may be affiliations."""
    is_joined = re.search(r"(?:,|\band)\s*$", above[-1]) or re.match(r"and\b", row[0])
    return bool(is_joined) or len(people) > len(row) + 1
