"""What all pages share. Each value is worked out once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import PurePosixPath

from markupsafe import Markup

from kb.graph import Node
from kb.library import Library
from kb.library.states import Mark
from kb.model import ids
from kb.model.cards import Source
from kb.model.findings import Finding
from kb.paper.papers import Papers
from kb.rules import all_errors
from kb.site.addresses import address_of
from kb.site.data.caveats import caveats_of, labels_of
from kb.site.prose import Prose
from kb.site.words import words
from kb.status.gates import GateState
from kb.store import git
from kb.views.matrix import Row, row_of

_LEADING_KINDS = ("FRM", "CLM", "VER", "EVI", "PPR", "CPT")


@dataclass(frozen=True, eq=False, slots=True)
class Ref:
    """A card or part, as it stands wherever a page names it."""

    id: str
    kind: str
    part: str
    """A part's ID within its formalization. Empty for a card."""
    address: str
    """From the site's root."""
    title: str
    """Plain text, for a tooltip."""
    heading: Markup
    marks: Sequence[Mark]
    caveats: Sequence[str]
    labels: Sequence[str]


RefOf = Callable[[str], Ref]


class Site:
    def __init__(self, library: Library, *, is_preview: bool = False) -> None:
        self.is_preview = is_preview
        """Only a preview may show more of a source than its quotes: most papers may not be republished."""
        self.library = library
        self.graph = library.graph
        self.words = words(library.config.language, library.schema)
        self.prose = Prose(library, self.words)
        self.papers = Papers(library)
        self.row: Callable[[str], Row] = cache(partial(row_of, library))
        self.ref: RefOf = cache(self._ref)
        self.may_quote: Callable[[str], bool] = cache(self._may_quote)

    def refs(self, node_ids: Iterable[str]) -> list[Ref]:
        return [self.ref(node_id) for node_id in node_ids]

    @cached_property
    def in_order(self) -> list[Node]:
        """Every card and part."""
        return sorted(self.graph.nodes.values(), key=lambda node: ids.order(node.id))

    @cached_property
    def by_kind(self) -> dict[str, list[str]]:
        cards: dict[str, list[str]] = {kind: [] for kind in (*_LEADING_KINDS, *self.library.schema.kinds)}
        for card in sorted(self.graph.cards, key=ids.order):
            cards[self.graph.nodes[card].kind].append(card)
        return {kind: members for kind, members in cards.items() if members}

    @cached_property
    def source_files(self) -> set[str]:
        return {
            self.library.tree.canonical(source.file) for _, source in self.graph.each(Source) if source.file
        }

    @cached_property
    def errors(self) -> list[Finding]:
        """What `kb lint` fails on."""
        return all_errors(self.library)

    @cached_property
    def errors_on(self) -> dict[str, list[Finding]]:
        """By the card that they are about. Those about no card are under the empty name."""
        by_file = {file.document.file: card for card, file in self.graph.cards.items()} if self.errors else {}
        errors = defaultdict(list)
        for error in self.errors:
            card = ids.owner(error.card or "")
            errors[card if card in self.graph.cards else by_file.get(error.place.file, "")].append(error)
        return dict(errors)

    @cached_property
    def waiting_for(self) -> dict[str, list[str]]:
        """For a card under a gate, what it blocks. A node that waits for several is under the nearest."""
        blocked = defaultdict(list)
        for node, cause in sorted(self.library.blocks.items()):
            if isinstance(cause, GateState) and node != cause.card:
                blocked[cause.card].append(node)
        return dict(blocked)

    def _may_quote(self, path: str) -> bool:
        """Whether a file that no card quotes may be published. When git won't say, it may not."""
        tree = self.library.tree
        if not (tree.disk and tree.contains(path)) or tree.canonical(path) in self.source_files:
            return False
        # A folder that git ignores may be a repository of its own, in which nothing is ignored.
        places = [path, *map(str, PurePosixPath(path).parents[:-1])]
        try:
            return not any(git.is_ignored(tree.disk.root, place) for place in places)
        except git.GitError:
            return False

    def _ref(self, node_id: str) -> Ref:
        state = self.library.state(node_id)
        node = state.node
        return Ref(
            id=node_id,
            kind=node.kind,
            part=node.item.id if node.is_part else "",
            address=address_of(node_id),
            title=self.prose.plain(node.title),
            heading=self.prose.heading(node),
            marks=state.marks,
            caveats=caveats_of(self.library, state, self.row),
            labels=labels_of(self.library, state),
        )
