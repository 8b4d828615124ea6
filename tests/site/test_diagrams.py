import random
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from kb.site.layout import MOST_IN_ROW, Arrow, lay_out
from tests.site import audit

pairs = st.sets(st.tuples(st.integers(0, 14), st.integers(0, 14)).filter(lambda p: p[0] != p[1]), max_size=40)


def laid_out(boxes, ends):
    return lay_out(boxes, tuple(Arrow(tail, head, "solid") for tail, head in sorted(ends)))


def traced(layout):
    """The upper and lower box of each line, found as a reader would: by following it down the picture."""
    found, sources = set(), {}
    for row in layout.rows:
        arriving = {}
        for start, end, _ in row.curves:
            arriving.setdefault(end, set()).update(sources[start])
        found |= {(upper, box) for box, x in row.boxes for upper in arriving.get(x, ())}
        sources = {x: arriving[x] for x, _ in row.lanes} | {x: {box} for box, x in row.boxes}
    return found


@given(pairs)
def test_the_lines_join_just_the_boxes_that_arrows_join_even_in_a_cycle(ends):
    layout = laid_out(15, ends)
    assert set(map(frozenset, traced(layout))) == set(map(frozenset, ends))
    assert layout.heads_above | layout.heads_below == {head for _, head in ends}


@given(pairs)
def test_without_a_cycle_every_arrow_runs_downwards(ends):
    ends = {(max(pair), min(pair)) for pair in ends}
    layout = laid_out(15, ends)
    assert traced(layout) == ends and not layout.heads_below


@given(pairs)
def test_each_box_has_room_of_its_own_inside_the_picture(ends):
    layout = laid_out(15, ends)
    half = layout.box_width / 2
    assert sorted(box for row in layout.rows for box, _ in row.boxes) == list(range(15))
    for row in layout.rows:
        assert 0 < len(row.boxes) <= MOST_IN_ROW
        spans = sorted([(x - half, x + half) for _, x in row.boxes] + [(x, x) for x, _ in row.lanes])
        assert spans[0][0] >= 0 and spans[-1][1] <= 100
        assert all(left[1] < right[0] for left, right in pairwise(spans))


def test_a_chain_is_straight_and_two_chains_do_not_cross():
    assert [row.boxes for row in laid_out(3, [(0, 1), (1, 2)]).rows] == [[(0, 50)], [(1, 50)], [(2, 50)]]
    top, bottom = laid_out(4, [(0, 3), (1, 2)]).rows
    assert [box for box, _ in bottom.boxes] == [3 - box for box, _ in top.boxes]


def test_evidence_stands_below_its_claim_and_points_up():
    layout = lay_out(2, (Arrow(0, 1, "dashed", upward=True),))
    assert (traced(layout), layout.heads_below, layout.heads_above) == ({(1, 0)}, {1}, set())


def test_the_largest_map_with_long_titles_fits(base, page, fonts):
    rng, title = random.Random(0), "A title of many words, 还有中文, and a_name_that_offers_no_place_to_break"
    axioms = [f"{{id: AX-{n}, title: '{title}', statement: s}}" for n in range(1, 41)]
    premises = (", ".join(f"AX-{n}" for n in rng.sample(range(1, 41), 6)) for _ in range(40))
    arguments = [f"{{id: AR-{n}, statement: s, premises: [{each}]}}" for n, each in enumerate(premises, 1)]
    head = "authors: [author@example.org]\nsource: PPR-big\nsource_version: v1\noverview: o"
    base.card("PPR-big", "")
    base.card("FRM-big", f"{head}\naxioms: [{', '.join(axioms)}]\narguments: [{', '.join(arguments)}]")
    base.kb("build", code=0)
    page.goto((base.root / "_site/cards/FRM-big.html").as_uri())
    assert page.locator(".kb-box").count() > 75
    assert audit.faults(page) == []
