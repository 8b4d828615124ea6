"""Where the boxes and arrows of a picture go: in rows, from foundations down to what rests on them.

A general layout such as Graphviz's grows as wide as it likes. Here a row holds a few boxes at most, and all
places are percentages of the picture's width. So a picture fits any page, with text of the page's own size.
An arrow that skips a row passes it in a lane, which all such arrows of one style from one box share.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, combinations
from statistics import fmean
from typing import NamedTuple

MOST_IN_ROW = 3
_WIDEST_BOX, _GAP = 46.0, 2.0
_WIDEST_LANE, _ALL_LANES = 2.0, 24.0
_SWEEPS = 6


class Arrow(NamedTuple):
    tail: int
    head: int
    style: str
    upward: bool = False
    """Its tail belongs below its head."""


class Curve(NamedTuple):
    """From the foot of one row to the top of the next."""

    start: float
    end: float
    style: str


class Row(NamedTuple):
    boxes: list[tuple[int, float]]
    """Each box with its middle, from the left."""
    lanes: list[tuple[float, str]]
    """The place and style of each line that passes this row."""
    curves: list[Curve]
    """Those that come from the row above."""


class Layout(NamedTuple):
    box_width: float
    rows: list[Row]
    heads_above: frozenset[int]
    """The boxes at whose top an arrow ends."""
    heads_below: frozenset[int]


class _Lane(NamedTuple):
    upper: int
    style: str
    upward: bool
    row: int


_Slot = int | _Lane
_Step = tuple[_Slot, _Slot, str]
"""A piece of an arrow, from one row to the next."""


@lru_cache(maxsize=4096)
def lay_out(boxes: int, arrows: tuple[Arrow, ...]) -> Layout:
    """Most pictures of a library share a few shapes. An arrow from a box to itself is left out."""
    arrows = _without_cycles([arrow for arrow in arrows if arrow.tail != arrow.head])
    row_of = _rows(boxes, [_ends(arrow) for arrow in arrows])
    slots: list[dict[_Slot, None]] = [{} for _ in range(max(row_of.values()) + 1)]
    steps: list[dict[_Step, None]] = [{} for _ in slots]
    for box, row in row_of.items():
        slots[row][box] = None
    for arrow in arrows:
        upper, lower = _ends(arrow)
        last: _Slot = upper
        for row in range(row_of[upper] + 1, row_of[lower] + 1):
            slot = lower if row == row_of[lower] else _Lane(upper, arrow.style, arrow.upward, row)
            slots[row][slot] = steps[row][last, slot, arrow.style] = None
            last = slot
    box_width, x = _places(list(map(list, slots)), list(map(list, steps)))
    rows = [
        Row(
            sorted(((slot, x[slot]) for slot in members if isinstance(slot, int)), key=lambda pair: pair[1]),
            [(x[slot], slot.style) for slot in members if isinstance(slot, _Lane)],
            [Curve(x[start], x[end], style) for start, end, style in arriving],
        )
        for members, arriving in zip(slots, steps, strict=True)
    ]
    above, below = (frozenset(a.head for a in arrows if a.upward == upward) for upward in (False, True))
    return Layout(box_width, rows, above, below)


def _ends(arrow: Arrow) -> tuple[int, int]:
    """The upper box and the lower."""
    return (arrow.head, arrow.tail) if arrow.upward else (arrow.tail, arrow.head)


def _without_cycles(arrows: list[Arrow]) -> tuple[Arrow, ...]:
    """A preview may hold a cycle. Then the arrows that lead to an earlier box point upwards."""
    sorter = TopologicalSorter[int]()
    for upper, lower in map(_ends, arrows):
        sorter.add(lower, upper)
    try:
        sorter.prepare()
    except CycleError:
        return tuple(arrow._replace(upward=arrow.head < arrow.tail) for arrow in arrows)
    return tuple(arrows)


def _rows(boxes: int, ends: list[tuple[int, int]]) -> dict[int, int]:
    """The row of each box. Each stands as near as it can above what rests on it, to keep arrows short."""
    above: dict[int, list[int]] = {box: [] for box in range(boxes)}
    below: dict[int, list[int]] = {box: [] for box in range(boxes)}
    for upper, lower in ends:
        above[lower].append(upper)
        below[upper].append(lower)
    depth: dict[int, int] = {}
    """The longest way up from each box. Its keys are in order: a box follows all that it rests on."""

    def visit(box: int) -> int:
        if box not in depth:
            depth[box] = max((visit(upper) + 1 for upper in above[box]), default=0)
        return depth[box]

    for box in range(boxes):
        if not below[box]:
            visit(box)
    height: dict[int, int] = {}
    filled: dict[int, int] = defaultdict(int)
    for box in reversed(depth):
        # A conclusion starts beside the last one's reasoning, and no lower than its own needs.
        lowest = max(0, max(height.values(), default=0) - depth[box])
        level = max((height[lower] + 1 for lower in below[box]), default=lowest)
        while filled[level] == MOST_IN_ROW:
            level += 1
        height[box] = level
        filled[level] += 1
    top = max(height.values())
    return {box: top - height[box] for box in depth}


def _places(rows: list[list[_Slot]], steps: list[list[_Step]]) -> tuple[float, dict[_Slot, float]]:
    """The boxes' width, and the middle of each slot.

    Sweeps down and up move each slot towards its neighbours. The one with the fewest crossings wins.
    """
    lanes = [sum(isinstance(slot, _Lane) for slot in row) for row in rows]
    lane_room = min(_WIDEST_LANE, _ALL_LANES / max(*lanes, 1))
    box_room = min(
        _WIDEST_BOX + _GAP,
        *((100 - n * lane_room) / (len(row) - n) for row, n in zip(rows, lanes, strict=True)),
    )
    above: dict[_Slot, list[_Slot]] = defaultdict(list)
    below: dict[_Slot, list[_Slot]] = defaultdict(list)
    for start, end, _ in (step for arriving in steps for step in arriving):
        above[end].append(start)
        below[start].append(end)
    x: dict[_Slot, float] = {}

    def settle(row: list[_Slot], neighbours: dict[_Slot, list[_Slot]]) -> None:
        wanted = {slot: fmean([x[n] for n in neighbours[slot]] or [x.get(slot, 50)]) for slot in row}
        row.sort(key=wanted.__getitem__)
        rooms = [lane_room if isinstance(slot, _Lane) else box_room for slot in row]
        x.update(zip(row, _spread([wanted[slot] for slot in row], rooms), strict=True))

    def sweeps() -> Iterator[dict[_Slot, float]]:
        for number in range(_SWEEPS):
            for row in reversed(rows) if number % 2 else rows:
                settle(row, below if number % 2 else above)
            yield dict(x)

    def crossings_and_slant(x: dict[_Slot, float]) -> tuple[int, float]:
        bands = [[(x[start], x[end]) for start, end, _ in arriving] for arriving in steps]
        crossings = sum((a - c) * (b - d) < 0 for band in bands for (a, b), (c, d) in combinations(band, 2))
        return crossings, round(sum(abs(a - b) for band in bands for a, b in band), 1)

    best = min(sweeps(), key=crossings_and_slant)
    return round(box_room - _GAP, 1), {slot: round(middle, 1) for slot, middle in best.items()}


def _spread(wanted: Sequence[float], rooms: Sequence[float]) -> list[float]:
    """The middles nearest to those wanted, by least squares, that keep the order and give each its room."""
    packed = [end - room / 2 for end, room in zip(accumulate(rooms), rooms, strict=True)]
    # Neighbours that would overlap move as one group, by the mean of the shifts that they want.
    groups: list[list[float]] = []
    for middle, least in zip(wanted, packed, strict=True):
        groups.append([middle - least])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    free = 100 - sum(rooms)
    shifts = (min(max(fmean(group), 0), free) for group in groups for _ in group)
    return [least + shift for least, shift in zip(packed, shifts, strict=True)]
