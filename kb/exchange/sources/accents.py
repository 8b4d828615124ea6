"""LaTeX's default fonts draw an accent and its letter as two characters, such as `M¨uster`."""

from unicodedata import normalize

from kb.exchange.sources.layout import Line

_SPACE_EMS = 0.15
_MARKS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)


def composed(line: Line) -> Line:
    """The line with each accent joined to the letter that it stands on."""
    glyphs = list(line.glyphs)
    for accent in line.glyphs:
        if not (mark := _MARKS.get(accent.text.strip())):
            continue
        middle = (accent.left + accent.right) / 2
        for index, letter in enumerate(glyphs):
            if not (
                letter.left < middle < letter.right
                and letter.text[-1].isalpha()
                and letter.text[-1] not in _MARKS
            ):
                continue
            joined = normalize("NFC", letter.text.strip().replace("ı", "i") + mark)
            # The space before an accent may be PDFium's guess from where the accent stands.
            before = [glyph for glyph in glyphs[:index] if glyph is not accent][-1:]
            is_spaced = not before or letter.left - before[0].right > _SPACE_EMS * letter.size
            glyphs[index] = letter._replace(text=f" {joined}" if is_spaced else joined)
            glyphs.remove(accent)
            break
    return Line(glyphs)
