"""Reading a PDF with PDFium: its text by page, and its document properties."""

import ctypes
import hashlib
import math
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from kb.errors import KbError
from kb.exchange.sources.accents import composed
from kb.exchange.sources.layout import Glyph, Line, reading_order, rejoined
from kb.exchange.sources.ligatures import Ligatures
from kb.exchange.sources.linenumbers import without_line_numbers
from kb.exchange.sources.scripts import marked_text
from kb.store.standins import MAX_BYTES as MAX_POINTER_BYTES
from kb.store.standins import stand_in_of

MAX_BYTES = 128 << 20
MAX_PAGES = 2000
UNKNOWN = "\ufffd"

_PROPERTIES = ("Title", "Author", "Subject", "Keywords", "doi")
# A scan often has a page number or a library's stamp as real text.
_MOST_STAMP_CHARACTERS = 200
# A font without a Unicode map gives such codes. A form feed among them would shift every page number.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_OCR = "Add a text layer with an OCR program such as ocrmypdf, and import the result"


@dataclass(frozen=True)
class Pdf:
    digest: str
    properties: dict[str, str]
    first_page: list[Line]
    pages: list[str]
    scanned: list[int]
    """The numbers of the pages that are pictures."""
    content: bytes = field(repr=False)

    @property
    def text(self) -> str:
        """As pdftotext writes it: a form feed ends each page."""
        return "".join(f"{page}\f" for page in self.pages)


def read_file(path: Path) -> Pdf:
    if not path.is_file():
        raise KbError(f"{path} is not a file" if path.exists() else f"no file {path}")
    if path.stat().st_size > MAX_BYTES:
        raise KbError(f"{path} is over {MAX_BYTES >> 20} MiB, the most that this import reads")
    return read(path.read_bytes(), str(path))


def read(content: bytes, name: str) -> Pdf:
    """Raises KbError for a file that is locked, scanned, damaged or no PDF."""
    if b"%PDF-" not in content[:1024]:
        if stand_in_of(content[:MAX_POINTER_BYTES]):
            raise KbError(f"{name} is only a pointer to a large file. Fetch the PDF itself first")
        raise KbError(f"{name} is not a PDF. If you downloaded it, you may have saved a web page")
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise KbError(f"{name} has over {MAX_PAGES:,} pages. Split it")
            pdf = _extracted(document, content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise KbError(
                f"{name} is locked. Open it with its password, save a copy without one, and import that"
            ) from None
        raise KbError(f"{name} is damaged or incomplete, and can't be read. Download it again") from None
    _require_text(pdf, name)
    return pdf


def _require_text(pdf: Pdf, name: str) -> None:
    text = "".join(pdf.text.split())
    if pdf.scanned and all(n in pdf.scanned or not page for n, page in enumerate(pdf.pages, 1)):
        raise KbError(f"{name} is scanned: its pages are pictures, not text. {_OCR}")
    if not text:
        raise KbError(f"{name} has no text: it is blank, scanned, or drawn as outlines. {_OCR}")
    if text.count(UNKNOWN) > len(text) / 4:
        raise KbError(f"{name} has no readable text: its fonts don't say which letters they draw. {_OCR}")


def _extracted(document: pdfium.PdfDocument, content: bytes) -> Pdf:
    first_page: list[Line] = []
    pages, scanned, ligatures = [], [], Ligatures(content)
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as characters:
            drawn = without_line_numbers(list(_drawn_lines(characters, index, ligatures)))
            lines = [composed(line) for line in reading_order(rejoined(drawn))]
            pages.append("".join(f"{marked_text(line)}\n" for line in lines))
            if len(pages[-1]) <= _MOST_STAMP_CHARACTERS and _is_picture(page):
                scanned.append(index + 1)
        if index == 0:
            first_page = lines
    return Pdf(
        hashlib.sha256(content).hexdigest(), _properties(document), first_page, pages, scanned, content
    )


def _properties(document: pdfium.PdfDocument) -> dict[str, str]:
    found = {}
    for key in _PROPERTIES:
        try:
            found[key] = " ".join(document.get_metadata_value(key).split())
        except UnicodeDecodeError:
            found[key] = ""
    return found


def _is_picture(page: pdfium.PdfPage) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > page.get_width() * page.get_height() / 2)


def _font(characters: pdfium.PdfTextPage, index: int) -> str:
    name = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(characters.raw, index, name, len(name), None)
    return name.value.decode("latin-1")


def _drawn_lines(characters: pdfium.PdfTextPage, page: int, ligatures: Ligatures) -> Iterator[Line]:
    handle, box, matrix = characters.raw, raw.FS_RECTF(), raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    glyphs: list[Glyph] = []
    space = ""
    for index in range(characters.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        text = chr(code) if code < 0x110000 else UNKNOWN
        if raw.FPDFText_HasUnicodeMapError(handle, index) == 1:
            text = ligatures.letters(page, _font(characters, index), code) or text
        # PDFium marks a hyphen at a line's end, and drops the line break after it.
        is_hyphen = code in (0x02, 0xFFFE) and raw.FPDFText_IsHyphen(handle, index) == 1
        is_break = text in "\r\n" and raw.FPDFText_IsGenerated(handle, index) == 1
        if text in " \t\xa0":
            space = " "
        elif not is_break:
            raw.FPDFText_GetLooseCharBox(handle, index, box)
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            raw.FPDFText_GetMatrix(handle, index, matrix)
            size = raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.c, matrix.d)
            text = "-" if is_hyphen else _NOT_TEXT.sub(UNKNOWN, text)
            is_upright, font = matrix.a > abs(matrix.b), "" if page else _font(characters, index)
            glyphs.append(Glyph(space + text, box.left, box.right, y.value, size, is_upright, font))
            space = ""
        if glyphs and (is_break or is_hyphen):
            yield Line(glyphs)
            glyphs, space = [], ""
    if glyphs:
        yield Line(glyphs)
