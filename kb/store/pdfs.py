"""Where a paper's PDF is kept: beside its text. No card names it, so no review or run is bound to it."""


def pdf_beside(text_file: str) -> str:
    """`sources/PPR-x.pdf` for `sources/PPR-x.txt`."""
    return f"{text_file.removesuffix('.txt').removesuffix('.pdf')}.pdf"
