"""Where a paper's PDF is kept: beside its text. No card names it, so no review or run is bound to it."""

from kb.store.tree import Tree


def pdf_beside(text_file: str) -> str:
    """`sources/PPR-x.pdf` for `sources/PPR-x.txt`."""
    return f"{text_file.removesuffix('.txt').removesuffix('.pdf')}.pdf"


def has_pdf(tree: Tree, text_file: str) -> bool:
    """Whether a real PDF lies beside the text, inside the repository."""
    file = pdf_beside(text_file)
    if not (text_file and tree.in_repository(file) and tree.exists(file)):
        return False
    return b"%PDF-" in tree.read(file, 1024)
