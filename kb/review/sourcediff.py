"""What a change to a source's text means for a review: the quotes that stand, moved or changed."""

from collections.abc import Iterable
from functools import lru_cache

from kb.graph import Graph
from kb.model.cards import Source
from kb.model.records import Review
from kb.review.bindings import Change
from kb.review.quotes import SourceText
from kb.review.quotes.versions import Quote, compare, quotes_from, report
from kb.review.worddiff import FieldDiff, diff_words
from kb.store.revision import earlier_text
from kb.store.tree import Tree, WorkTree

TOO_MANY = FieldDiff("text", [("same", "too many changes to list. Read the new text around each quote")])
_LONGEST_LINE = 400
# Many reviews may rest on one paper.
_prepared = lru_cache(maxsize=4)(SourceText)


def source_with_file(graph: Graph, change: Change) -> Source | None:
    """The source whose text the change is about, if it is about one."""
    if not change.is_file:
        return None
    items = (graph.nodes[step].item for step in change.path if step in graph.nodes)
    return next((item for item in items if isinstance(item, Source) and item.file == change.subject), None)


def reviewed_file(review: Review, source: Source) -> str:
    """The source's `file` at the time of the review. Empty if it had none."""
    file = review.seen.get(source.id, {}).get("file", source.file)
    return file if isinstance(file, str) and file in review.binds.files else ""


def source_diff(tree: Tree, graph: Graph, review: Review, source: Source) -> list[FieldDiff]:
    """Compares the reviewed text with today's, which may be another file. Empty if either isn't at hand."""
    files, old_file = review.binds.files, reviewed_file(review, source)
    if not (isinstance(tree, WorkTree) and old_file):
        return []
    if not tree.digest(source.file) or (before := earlier_text(tree, old_file, files[old_file])) is None:
        return []
    after = tree.read(source.file).decode("utf-8-sig", "replace")
    quotes = quotes_from(graph, source.id, (card for card in review.binds.cards if card in graph.nodes))
    return text_diff(quotes, before, after)


def text_diff(quotes: Iterable[Quote], before: str, after: str) -> list[FieldDiff]:
    """What became of each quote. The last line is about the whole text."""
    return report(compare(quotes, _prepared(before), _prepared(after))) + _whole_text(before, after)


@lru_cache(maxsize=4)
def _whole_text(before: str, after: str) -> list[FieldDiff]:
    """A review covers more than its quotes, so any other change is shown, or at least named."""
    old, new = (" ".join(text.split()) for text in (before, after))
    if old == new:
        return [FieldDiff("text", [("same", "the words are the same")])]
    diff = FieldDiff("text", diff_words(old, new))
    if len(str(diff)) <= _LONGEST_LINE:
        return [diff]
    return [TOO_MANY]
