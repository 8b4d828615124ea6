"""The people in a BibTeX name list, each as the name is spoken."""

import re

from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from kb.exchange.tools.latex import plain

_OTHERS = "et al."
_AND_OTHERS = re.compile(r"(?:^|[ ,])(?:et[ ~]al\.?|others)$|[,，]\s*等$")
_CHINESE = re.compile(r"[\u3400-\u9fff々]+")
_INITIALS = re.compile(r"(?:[^\W\d_a-z](?:\.[ -]?|[ -]|$)){1,4}")
_SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")


def names(latex: str) -> list[str]:
    """Given names come first, but a Chinese family name does. `and` divides names, and so may commas."""
    if others := _AND_OTHERS.search(latex):
        latex = latex[: others.start()].strip().removesuffix(" and")
    separators = r"[;；、]| \\?& " if "," in latex else "[;；、]"
    chunks = [each for chunk in split_multiple_persons_names(latex) for each in _split(chunk, separators)]
    # Exporters write every name as `Family, Given`. People who list with commas don't.
    is_inverted = sum(len(_split(chunk, ",")) == 2 for chunk in chunks) > 1
    is_alone = len(chunks) == 1 and not others
    found = [name for chunk in chunks for name in _people(chunk, is_inverted, is_alone) if name]
    return [*found, _OTHERS] if others else found


def _split(latex: str, separators: str) -> list[str]:
    """Braces protect what they hold."""
    pieces, depth, start = [], 0, 0
    for mark in re.finditer(rf"(?P<separator>{separators})|\\.|&\w+;|[{{}}]", latex):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if mark["separator"] and not depth:
            pieces.append(latex[start : mark.start()])
            start = mark.end()
    return [piece.strip() for piece in [*pieces, latex[start:]] if piece.strip()]


def _people(chunk: str, is_inverted: bool, is_alone: bool) -> list[str]:
    """What may be either one person or two stays as typed."""
    pieces = _split(chunk, "[,，]")
    # Better BibLaTeX's form: family=Berg, given=Jan, prefix=van der.
    keyed = {key.strip(): value for key, _, value in (piece.partition("=") for piece in pieces) if value}
    if "family" in keyed:
        return [_full_name([keyed.get(key, "") for key in ("given", "prefix", "family", "suffix")])]
    texts = [plain(piece) for piece in pieces]
    if len(pieces) < 2:
        return texts
    if all(map(_CHINESE.fullmatch, texts)):
        lengths = [len(text) for text in texts]
        if len(texts) == 2 and (is_inverted or min(lengths) == 1):
            return ["".join(texts)]
        return texts if len(texts) > 2 or lengths[0] > 2 else [plain(chunk)]
    if len(pieces) == 3 and _SUFFIX.fullmatch(texts[2]):
        return [_name(", ".join([pieces[0], pieces[2], pieces[1]]))]
    if len(pieces) == 2 and _SUFFIX.fullmatch(texts[1]):
        return [" ".join(texts)]
    if len(pieces) == 3 and _SUFFIX.fullmatch(texts[1]):
        return [_name(", ".join(pieces))]
    are_whole = all(" " in text and not _INITIALS.fullmatch(text) for text in texts)
    if len(pieces) == 2:
        if are_whole and all(re.match(r"\w\.", text) for text in texts):
            return texts
        has_particle = texts[0][:1].islower() or pieces[0].startswith("{")
        if is_alone and are_whole and not has_particle and not texts[1].endswith("."):
            return [plain(chunk)]
        return [_name(", ".join(pieces))]
    if are_whole:
        return texts
    if len(pieces) % 2 == 0 and all(map(_INITIALS.fullmatch, texts[1::2])):
        return [_full_name([given, family]) for family, given in zip(pieces[::2], pieces[1::2], strict=True)]
    return [plain(chunk)]


def _name(latex: str) -> str:
    split = parse_single_name_into_parts(latex, strict=False)
    return _full_name([" ".join(words) for words in (split.first, split.von, split.last, split.jr)])


def _full_name(given_first: list[str]) -> str:
    parts = list(filter(None, map(plain, given_first)))
    return "".join(reversed(parts)) if _CHINESE.fullmatch("".join(parts)) else " ".join(parts)
