import random

import pytest

from kb.errors import KbError
from kb.library import Library
from kb.review.quotes import SourceText
from kb.store.tree import WorkTree
from kb.views.passages import MOST_CHARACTERS, passage_at, passages_with, start_of_page, text_of


def made_up_text(seed):
    rng = random.Random(seed)
    gaps = rng.choice([[""], [" "], [" "] * 9 + ["\n"], [" "] * 900 + ["\n"] * 90 + ["\f"]])
    words = [f"w{n}词" for n in range(4000)]
    return words, SourceText("".join(word + rng.choice(gaps) for word in words))


@pytest.mark.parametrize("seed", range(8))
def test_reading_on_gives_the_whole_text_and_any_phrase_is_found(seed):
    words, source = made_up_text(seed)
    read = ""
    while len(read) < len(source.text):
        passage = passage_at(source, len(read))
        assert 0 < len(passage.text) <= MOST_CHARACTERS
        assert passage.page == read.count("\f") + 1
        read += passage.text
    assert read == source.text
    for at in (0, *random.Random(seed).sample(range(3990), 5), 3990):
        (found,), more = passages_with(source, " ".join(words[at : at + 10]))
        assert (words[at] in found.text, words[at + 9] in found.text, more) == (True, True, 0)
        assert source.text[found.start : found.end] == found.text
    found, more = passages_with(source, "词")
    assert sum(len(each.text) for each in found) <= MOST_CHARACTERS and more > 0


def test_what_extraction_does_to_words_hides_none():
    source = SourceText("The ﬁnal Trans-\nformer\f随机\n去掉一半")
    assert passages_with(source, "final transformer 随机去掉")[0][0].text == source.text
    assert passages_with(source, "final decoder") == ([], 0)
    assert passage_at(source, start_of_page(source, 2)).text == "随机\n去掉一半"
    with pytest.raises(KbError, match="no page 3: the last is 2"):
        start_of_page(source, 3)


def test_a_sealed_file_and_one_outside_are_not_shown(base):
    (base.root.parent / "private.txt").write_text("Private.")
    base.card("PPR-sealed", "file: data/episodes.csv")
    base.card("PRO-a", "rules: [One try.]\nholdout: [data/episodes.csv]")
    base.kb("freeze", "PRO-a", code=0)
    base.card("PPR-outside", "file: ../private.txt")
    library = Library(WorkTree(base.root))
    whys = {"PPR-sealed": "is sealed", "PPR-outside": "can't be read", "FRM-2506.06664": "has no `file`"}
    for card, why in whys.items():
        with pytest.raises(KbError, match=why):
            text_of(library, card)
