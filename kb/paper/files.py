"""The text of one file of a manuscript."""

from kb.model.findings import Finding, Place
from kb.paper.manuscript import UNREADABLE
from kb.store.document import Document
from kb.store.tree import NotText, Tree, decoded

MAX_BYTES = 8 << 20


def read_document(tree: Tree, file: str, named_at: Place, faults: list[Finding]) -> Document | None:
    """None, with a fault, when it can't be read."""
    message, hint = f"{file} is not inside the repository", "move it there, or correct the path"
    try:
        if tree.in_repository(file):
            if len(raw := tree.read(file, MAX_BYTES + 1)) <= MAX_BYTES:
                return Document(file, decoded(raw))
            message, hint = f"{file} is over {MAX_BYTES >> 20} MiB", "split it"
    except OSError as error:
        message, hint = (
            f"{file} can't be read: {error.strerror or error}",
            "add the file, or correct the path",
        )
    except NotText as error:
        named_at, message, hint = Place(file, error.line), f"{file} is not UTF-8 text", "save it as UTF-8"
    faults.append(UNREADABLE.at(named_at, message, hint))
    return None
