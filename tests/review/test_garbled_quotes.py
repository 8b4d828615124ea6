"""What copying does to a formula is forgiven and reported. What changes its value is not forgiven."""

import pytest

from kb.review.quotes import SourceText, nearest

PAPER = SourceText(
    "It costs 2.3 · 10^{19} steps at rate 10^{−9} with 2^{n} keys.\n"
    "The matrix W_{i}^{Q} in R^{d_{m}×d} has variance σ_{1}^{2} and is safe^{4} to use.\n"
    "The keys have size d_{k}, and values have size three.\n"
    "We divide each of them by √d_{k} and by x_{n_{o}} and it is\n"
    "stable in all runs, or in\n"
    "two of the other ones at the very least.\f"
)


@pytest.mark.parametrize(
    ("quote", "is_flattened"),
    [
        *((f"costs 2.3 · {power} steps", False) for power in ("10^{19}", "10¹⁹", "10^19")),
        *((f"costs 2.3 · {power} steps", True) for power in ("1019", "10 19")),
        *((f"rate {power}", False) for power in ("10^{-9}", "10⁻⁹", "10^-9")),
        ("rate 10−9", True),
        ("with 2n keys", True),
        *((f"matrix {name} in Rdm×d", False) for name in ("WiQ", "WQ i", "W^{Q}_{i}")),
        ("variance σ12", True),
        ("variance σ₁² and is safe", False),
        ("size dk , and", False),
    ],
)
def test_a_script_may_be_typed_or_flat(quote, is_flattened):
    assert PAPER.find(quote).is_flattened == is_flattened


@pytest.mark.parametrize(
    "quote",
    [
        *(f"costs 2.3{rest}" for rest in ("", " · 10", " · 101", " · 10^{1}9", " · 10_{19}", " · 1^{019}")),
        *(f"rate {power}" for power in ("10", "109", "10^{9}", "10⁹", "10^{+9}")),
        *("19 steps", "9 with", "10^{19} steps", "with 2", "variance σ_{2}^{1}", "size thre^{e}", "by dk"),
    ],
)
def test_a_script_is_not_cut_moved_or_made_up(quote):
    assert not PAPER.find(quote)


@pytest.mark.parametrize("text", ["It is 10^{20} now.", "It is 10²⁰ now.\f", "It is 10^20 now.\f"])
def test_only_what_a_pdf_raised_may_be_flat(text):
    assert SourceText(text).find("is 10^{20} now")
    assert not SourceText(text).find("is 1020 now")


@pytest.mark.parametrize("text", ["43.^{4}", "12,^{345}", "10^{.5}", "10^{+3}", "2^{(n)}"])
def test_a_script_that_joins_a_number_is_reported(text):
    flat = "".join(character for character in text if character not in "^{}")
    assert SourceText(f"It is {text} now.\f").find(f"is {flat} now").is_flattened


def test_an_ordinal_reads_the_same_when_flat():
    assert not SourceText("The 21^{st} run.\f").find("The 21st run").is_flattened


def test_a_miss_marks_only_what_is_not_forgiven():
    source = SourceText("We used Adam with β_{1} = 0.9, β_{2} = 0.98 and a rate of 10^{−9}.\f")
    near = nearest(source, "We used Adam with β1 = 0.9, β2 = 0.99 and a rate of 10−9.")
    assert near.difference == "We used Adam with β_{1} = 0.9, β_{2} = [-0.99-]{+0.98+} and a rate of 10^{−9}."


def test_the_passage_has_whole_scripts():
    assert PAPER.text[slice(*PAPER.find("2.3 · 1019").span)] == "2.3 · 10^{19}"
    assert (
        nearest(PAPER, "It costs 2.3 · 1018 steps").difference == "It costs 2.3 · [-1018-]{+10^{19}+} steps"
    )


@pytest.mark.parametrize(
    ("quote", "stray"),
    [
        ("size dk , and √ values have", "√"),
        ("it is k stable", "k"),
        ("it is q stable", None),
        ("it is n o stable", None),
        ("it is 2 stable", None),
        ("it is − stable", None),
        ("The keys √ have size", None),
        ("or in √ two of", None),
        ("stable in √ all runs", None),
    ],
)
def test_a_stray_symbol_comes_from_a_formula_right_beside_it(quote, stray):
    found = PAPER.find(quote)
    assert (found and found.stray) == stray
