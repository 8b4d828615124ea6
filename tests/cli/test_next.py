"""Each test does what `kb next` says, and compares the statuses before and after."""

import random
import shlex

import pytest

from kb.review.bindings import Binder
from tests.support import AUTHOR, CHECK, CHECK_FILE, CLAIM, FRM, FRM_FILE, PROJECTED, REVIEWER, THEOREM

THIRD = "third@example.org"


def arguments(step):
    program, flag, _, *rest = shlex.split(step["command"])
    assert (program, flag) == ("kb", "-C")
    return rest


def offers(base):
    return {" ".join(arguments(step)): step for step in base.json("next", code=0)["steps"]}


def waits(base, card):
    return next(each for each in base.json("next")["waiting"] if each["cards"] == [card])


def statuses(base):
    cards = base.json("status")["cards"]
    return {card: state["status"] for card, state in cards.items() if state["kind"] in ("CLM", "TH")}


def take(base, step):
    """Returns the claims that are no longer blocked. A projected theorem goes by its claim."""
    before, words = statuses(base), arguments(step)
    base.kb(*(["sign", "G1", words[1]] if words[0] == "review" else words), typed="y\n" * 20, code=0)
    after = statuses(base)
    freed = {card for card in before if before[card] == "blocked" != after[card]}
    return {card for card in freed if "/" not in card or f"CLM-{card[4:].replace('/', '-')}" not in before}


def formalization(base, name, more="", author=AUTHOR):
    fields = f"authors: [{author}]\nsource: PPR-2506.06664\nsource_version: v1\noverview: A paper."
    base.card(f"FRM-{name}", f"{fields}\ntheorems: [{{id: TH-1, statement: Theorem {name}.}}]\n{more}")


def claim(base, name, *assumes):
    base.card(f"CLM-{name}", f"statement: Claim {name}.\nassumes: [{', '.join(assumes)}]")


def add_reviewer(base):
    base.edit("kb.yaml", "reviewers:\n", f"reviewers:\n  - {{id: {THIRD}, kind: human}}\n")


def test_following_it_leads_from_pending_to_nothing_left(base):
    before = base.snapshot()
    assert list(offers(base)) == [f"review {FRM}", f"run {CHECK}"]
    assert base.snapshot() == before
    review = offers(base)[f"review {FRM}"]
    assert take(base, review) == set(review["unblocks"]) == {THEOREM}
    assert list(offers(base)) == [f"run {CHECK}", f"project {FRM}"]
    assert offers(base)[f"run {CHECK}"]["unblocks"] == [CLAIM]
    for step in offers(base).values():
        take(base, step)
    assert (base.status(), base.status(PROJECTED)) == ("consistent", "reported")
    assert base.kb("next", code=0).output == f"Nothing for {REVIEWER} to review or run now.\n"


def test_the_review_that_it_names_asks_questions_and_signs(base):
    assert "--yes" not in base.kb("next").output
    base.kb(*arguments(offers(base)[f"review {FRM}"]), typed="a\n" * 40 + "s\n" + "y\n" * 9, code=0)
    assert base.gate() == "signed"


def test_a_claim_that_waits_for_two_reviews_is_unblocked_by_neither(base):
    formalization(base, "a")
    formalization(base, "b")
    claim(base, "both", "FRM-a/TH-1", "FRM-b/TH-1")
    claim(base, "b", "FRM-b/TH-1")
    found = offers(base)
    assert list(found)[:2] == ["review FRM-b", "review FRM-a"]
    assert found["review FRM-b"]["helps"] == found["review FRM-a"]["helps"] == ["CLM-both"]
    assert "unblocks 2 claims; helps 1 claim that needs something else too" in base.kb("next").output
    assert (
        take(base, found["review FRM-b"]) == set(found["review FRM-b"]["unblocks"]) == {"CLM-b", "FRM-b/TH-1"}
    )
    assert offers(base)["review FRM-a"]["unblocks"] == ["CLM-both", "FRM-a/TH-1"]


@pytest.mark.parametrize(
    ("who", "why"),
    [(AUTHOR, "is an author"), ("assistant@example.org", "is a model"), ("new@example.org", "is not listed")],
)
def test_who_may_not_sign_is_told_who_may(base, who, why):
    base.become(who)
    assert list(offers(base)) == [f"run {CHECK}"]
    assert why in waits(base, FRM)["why"]
    assert f"G1 on {FRM} waits for {REVIEWER} (holds up 1 claim)" in base.kb("next").output


def test_self_review_is_offered_where_it_is_allowed(base):
    base.become(AUTHOR)
    base.append("kb.yaml", "gates: {G1: {allow_self_review: true}}\n")
    assert take(base, offers(base)[f"review {FRM}"]) == {THEOREM}


def test_the_first_of_two_sign_offs_unblocks_nothing(base):
    add_reviewer(base)
    base.append("kb.yaml", "gates: {G1: {reviewers: 2}}\n")
    step = offers(base)[f"review {FRM}"]
    assert (step["unblocks"], step["helps"]) == ([], [THEOREM])
    assert take(base, step) == set()
    assert f"review {FRM}" not in offers(base)
    assert waits(base, FRM)["people"] == [THIRD]
    base.become(THIRD)
    assert offers(base)[f"review {FRM}"]["unblocks"] == [THEOREM]


def test_a_rejection_waits_for_the_author_and_then_for_its_reviewer(base):
    add_reviewer(base)
    base.kb("reject", "G1", FRM, "--note", "It overstates.", code=0)
    assert f"review {FRM}" not in offers(base)
    assert waits(base, FRM)["people"] == [AUTHOR]
    base.append(FRM_FILE, "covers: [Section 3]\n")
    base.become(THIRD)
    assert f"review {FRM}" not in offers(base)
    assert waits(base, FRM)["people"] == [REVIEWER]
    base.become(REVIEWER)
    assert take(base, offers(base)[f"review {FRM}"]) == {THEOREM}


def test_outdated_reviews_are_one_step_and_a_projected_theorem_counts_once(signed):
    formalization(signed, "a", "concepts: [CPT-vocabulary]")
    signed.sign("FRM-a")
    claim(signed, "both", "FRM-a/TH-1", PROJECTED)
    signed.append("cards/CPT-vocabulary.yaml", "broader: [CPT-cvar]\n")
    step = offers(signed)["sign G1 --outdated"]
    assert step["cards"] == [FRM, "FRM-a"]
    assert take(signed, step) == set(step["unblocks"]) == {PROJECTED, "CLM-both", "FRM-a/TH-1"}


def test_a_reworded_theorem_needs_a_review_and_then_a_projection(base):
    formalization(base, "a")
    base.sign("FRM-a")
    take(base, offers(base)["project FRM-a"])
    base.edit("cards/FRM-a.yaml", "Theorem a.", "Another theorem.")
    assert "project FRM-a" not in offers(base)
    step = offers(base)["sign G1 --outdated"]
    assert (step["unblocks"], step["helps"], take(base, step)) == ([], ["CLM-a-TH-1"], set())
    step = offers(base)["project FRM-a"]
    assert take(base, step) == set(step["unblocks"]) == {"CLM-a-TH-1"}


@pytest.mark.parametrize("card", ["CLM-a-TH-1", "CLM-A-TH-1"])
def test_a_projection_that_would_be_refused_is_not_offered(base, card):
    formalization(base, "a", "observations: [{id: OB-1, statement: Seen.}]")
    base.sign("FRM-a")
    base.card(card, "statement: Something else.")
    assert "project FRM-a" not in offers(base)
    assert "CLM-a-TH-1" in waits(base, "FRM-a")["why"]
    base.kb("project", "FRM-a", code=1)


def test_the_owners_gates_and_kinds(base):
    base.append("kb.yaml", "kinds: {DAT: {title: Dataset, fields: {text: {type: prose}}}}\n")
    base.append("kb.yaml", "fields: {VER: {on: {link: DAT, rests_on: true}}}\n")
    base.append("kb.yaml", "gates: {G2: {kind: VER}, G3: {kind: DAT}}\n")
    base.card("DAT-a", "text: Ten episodes.")
    base.append(CHECK_FILE, "on: DAT-a\n")
    found = offers(base)
    assert f"run {CHECK}" not in found
    assert found["sign G3 DAT-a"]["helps"] == found[f"sign G2 {CHECK}"]["helps"] == [CLAIM]
    assert take(base, found["sign G3 DAT-a"]) == set()
    step = offers(base)[f"sign G2 {CHECK}"]
    assert take(base, step) == set(step["unblocks"]) == {CLAIM}
    assert offers(base)[f"run {CHECK}"]["unblocks"] == [CLAIM]


def test_stubs_and_false_quotes_are_not_offered(base):
    base.kb("new", "FRM", "stub", code=0)
    base.kb("new", "VER", "stub", code=0)
    base.write("data/paper.txt", "Nothing of the kind.")
    base.append("cards/PPR-2506.06664.yaml", "file: data/paper.txt\n")
    formalization(base, "a", "axioms: [{id: AX-1, statement: So., quote: Made up.}]")
    assert not {"review FRM-stub", "run VER-stub", "review FRM-a"} & offers(base).keys()
    assert "this quote is not in data/paper.txt" in waits(base, "FRM-a")["why"]
    base.sign("FRM-a", code=1)


def test_a_stub_waits_for_its_authors_unless_you_are_one(base):
    you = base.json("next")["you"]
    for slug, author in (("mine", you.upper()), ("theirs", "cy@example.org")):
        base.write(f"cards/{slug}.yaml", f"id: FRM-{slug}\ntitle: A stub\nstub: true\nauthors: [{author}]\n")
    assert (waits(base, "FRM-mine")["people"], waits(base, "FRM-theirs")["people"]) == (
        [],
        ["cy@example.org"],
    )


def test_a_stale_pass_is_offered_and_one_of_two_runs_settles_nothing(base):
    base.kb("run", code=0)
    base.edit(CHECK_FILE, "max: 10", "max: 11")
    base.write("cards/b.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-b"))
    step = offers(base)[f"run {CHECK}"]
    assert (step["unblocks"], step["helps"]) == ([], [CLAIM])
    take(base, step)
    assert base.status() == "inconclusive"
    assert offers(base)["run VER-b"]["unblocks"] == [CLAIM]


def test_a_failed_check_is_never_offered_again(base):
    base.edit(CHECK_FILE, "max: 10", "max: 1")
    base.kb("run", code=1)
    for change in (
        lambda: None,
        lambda: base.append("data/episodes.csv", base.read("data/episodes.csv").splitlines()[1] + "\n"),
        lambda: base.edit(CHECK_FILE, "max: 1", "max: 10"),
        lambda: base.edit(CHECK_FILE, f"id: {CHECK}", "id: VER-again"),
    ):
        change()
        assert list(offers(base)) == [f"review {FRM}"]
    assert f"{CHECK} failed on" in waits(base, "VER-again")["why"]
    base.append(CHECK_FILE, f"amends: {CHECK}\nreason: The first limit was a typing error.\n")
    assert "run VER-again" in offers(base)


def test_an_amended_check_gives_way_to_its_amendment(base):
    base.write("cards/b.yaml", base.read(CHECK_FILE).replace(CHECK, "VER-b") + f"amends: {CHECK}\n")
    assert [name for name in offers(base) if name.startswith("run")] == ["run VER-b"]


def test_sealed_absent_and_crashed_checks_are_not_offered(base):
    base.card("PRO-a", "rules: [One try.]\nholdout: [data/episodes.csv]")
    base.kb("freeze", "PRO-a", code=0)
    assert "is sealed by PRO-a" in waits(base, CHECK)["why"]
    base.kb("unseal", "PRO-a", code=0)
    assert f"run {CHECK}" in offers(base)
    base.edit(CHECK_FILE, "column: cost", "column: price")
    base.kb("run", code=1)
    assert "ended in an error" in waits(base, CHECK)["why"]
    base.edit(CHECK_FILE, "episodes.csv", "absent.csv")
    assert waits(base, CHECK)["why"] == "data/absent.csv is unavailable"


def test_the_command_is_quoted_for_a_shell(base, monkeypatch):
    base.root = base.root.rename(base.root.with_name("Ann's $lab; notes"))
    assert shlex.split(offers(base)[f"run {CHECK}"]["command"]) == ["kb", "-C", str(base.root), "run", CHECK]
    monkeypatch.chdir(base.root)
    base.root = "."
    assert f"\n  kb run {CHECK}\n" in base.kb("next").output


def test_structural_errors_come_first(base):
    claim(base, "a", "CLM-absent")
    assert "dangling-link" in base.kb("next", code=1).stderr


@pytest.mark.parametrize("seed", range(4))
def test_each_step_unblocks_just_what_it_says(base, seed):
    rng, known = random.Random(seed), []
    base.append("kb.yaml", "gates: {G2: {kind: CLM}}\n" if seed % 2 else "")
    for n in range(4):
        formalization(base, n, "concepts: [CPT-vocabulary]", rng.choice([AUTHOR, AUTHOR, REVIEWER]))
        known.append(f"FRM-{n}/TH-1")
    for n in range(6):
        claim(base, n, *rng.sample(known, rng.randint(1, 2)))
        known.append(f"CLM-{n}")
    for edit in ("", "broader: [CPT-cvar]\n"):
        base.append("cards/CPT-vocabulary.yaml", edit)
        while steps := [step for step in offers(base).values() if step["action"] != "run"]:
            step = rng.choice(steps)
            assert take(base, step) == set(step["unblocks"]), step
    assert all(each["people"] == [AUTHOR] for each in base.json("next")["waiting"])


def test_a_long_chain_of_gates_costs_no_more_than_its_length(base, monkeypatch):
    base.append("kb.yaml", "gates: {G2: {kind: CLM}}\n")
    for n in range(600):
        claim(base, n, *([f"CLM-{n - 1}"] if n else []))
    reach, visited = Binder._reach, []
    monkeypatch.setattr(Binder, "_reach", lambda *given: visited.append(reach(*given)) or visited[-1])
    found = base.json("next")
    assert sum(map(len, visited)) < 600 * 600 / 2 / 5
    assert len(found["steps"]) + found["unexamined"] + len(found["waiting"]) == 603
    assert (found["steps"][0]["cards"], found["steps"][0]["unblocks"]) == (["CLM-0"], ["CLM-0"])
    assert "unblocks 1 claim; helps at least " in base.kb("next").output
    assert base.json("next", "--all")["unexamined"] == 0
