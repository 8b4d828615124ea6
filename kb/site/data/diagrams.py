"""Which cards a picture shows: the chain behind a claim, and the argument map of a formalization."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kb.graph import Graph
from kb.model.links import PART_OF
from kb.site.data.runs import scope_gaps_of
from kb.site.data.site import Ref, RefOf
from kb.site.layout import Arrow, Curve, lay_out
from kb.views.matrix import Row

MOST_IN_CHAIN = 20
MOST_BEARING = 6
MOST_IN_MAP = 80

Arrows = dict[tuple[str, str], tuple[str, bool]]
"""From an arrow's tail and head to its style, and whether it points upwards."""

_RESTS, _BEARS, _BEARS_BACK = ("kb-rests", False), ("kb-bears", False), ("kb-bears", True)


class Box(NamedTuple):
    ref: Ref
    indent: float
    """From the box before it. This and all other lengths are percentages of the picture's width."""
    head_above: bool
    head_below: bool
    out_of_scope: bool


class Rank(NamedTuple):
    boxes: Sequence[Box]
    lanes: Sequence[tuple[float, str]]
    curves: Sequence[Curve]


class Diagram(NamedTuple):
    box_width: float
    ranks: Sequence[Rank]
    partial: bool
    """Some cards were left out, to keep it readable."""


def chain(graph: Graph, row: Row, ref: RefOf) -> Diagram | None:
    """From the source, through axioms and arguments, to the claim and on to its checks and evidence."""
    claim = row.claim.id
    boxes, partial = [claim], False
    arrows: Arrows = {}
    for box in boxes:
        for foundation in islice(_foundations(graph, box), MOST_IN_CHAIN):
            if foundation not in boxes and len(boxes) == MOST_IN_CHAIN:
                partial = True
                continue
            if foundation not in boxes:
                boxes.append(foundation)
            arrows[foundation, box] = _RESTS
    # Bad news comes first, so that a picture that is cut short never looks better than the whole.
    checks = sorted(row.checks, key=lambda history: (history.state != "fails", history.state == "meets"))
    bearing = [*row.contradicting, *(history.check.id for history in checks), *row.supporting]
    bearing = [card for card in dict.fromkeys(bearing) if card not in boxes]
    arrows |= {(card, claim): _BEARS_BACK for card in bearing[:MOST_BEARING]}
    aside = {history.check.id for history in row.checks if scope_gaps_of(history, row)}
    shown = [*reversed(boxes), *bearing[:MOST_BEARING]]
    return _diagram(shown, arrows, ref, partial or bool(bearing[MOST_BEARING:]), aside)


def _foundations(graph: Graph, node_id: str) -> Iterator[str]:
    """Concepts are left out. A part leads to its formalization only where no other part does."""
    reasoned = False
    for target, link in graph.rests_on(node_id).items():
        if link not in (PART_OF, "concepts"):
            reasoned |= graph.nodes[target].owner == graph.nodes[node_id].owner
            yield target
    if graph.nodes[node_id].is_part and not reasoned:
        yield graph.nodes[node_id].owner


def argument_map(graph: Graph, formalization: str, ref: RefOf) -> Diagram | None:
    """Premises, arguments and conclusions, and the observations that support a theorem."""
    arrows: Arrows = {}
    for part in graph.parts[formalization]:
        for link in graph.outgoing(part.id):
            if link.name == "premises":
                arrows[link.target, part.id] = _RESTS
            elif link.name in ("concludes", "supports"):
                arrows[part.id, link.target] = _BEARS if link.name == "supports" else _RESTS
    linked = dict.fromkeys(box for arrow in arrows for box in arrow)
    shown = dict.fromkeys(islice(linked, MOST_IN_MAP))
    inside = ((ends, style) for ends, style in arrows.items() if ends[0] in shown and ends[1] in shown)
    kept = dict(islice(inside, 3 * MOST_IN_MAP))
    return _diagram(list(shown), kept, ref, len(kept) < len(arrows))


def _diagram(
    boxes: list[str], arrows: Arrows, ref: RefOf, partial: bool, out_of_scope: Collection[str] = ()
) -> Diagram | None:
    if not arrows:
        return None
    number = {box: index for index, box in enumerate(boxes)}
    numbered = (Arrow(number[tail], number[head], *style) for (tail, head), style in arrows.items())
    layout, ranks = lay_out(len(boxes), tuple(numbered)), []
    for row in layout.rows:
        placed, end = [], 0.0
        for box, middle in row.boxes:
            indent, end = round(middle - layout.box_width / 2 - end, 2), middle + layout.box_width / 2
            heads = box in layout.heads_above, box in layout.heads_below
            placed.append(Box(ref(boxes[box]), indent, *heads, boxes[box] in out_of_scope))
        ranks.append(Rank(placed, row.lanes, row.curves))
    return Diagram(layout.box_width, ranks, partial)
