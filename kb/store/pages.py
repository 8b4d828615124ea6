"""The owner's Markdown pages."""

from collections.abc import Iterator

from kb.store.document import Document
from kb.store.tree import PAGES_FOLDER, Tree


def own_pages(tree: Tree) -> Iterator[Document]:
    for file in tree.walk(PAGES_FOLDER):
        if file.endswith(".md") and tree.contains(file) and tree.exists(file):
            yield Document(file, tree.read(file).decode("utf-8-sig", "replace"))
