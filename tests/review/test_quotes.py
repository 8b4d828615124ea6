"""A quote is found in spite of what extraction did to the text, and never with another meaning."""

import random
import re
import time

import pytest

from kb.review.quotes import SourceText, nearest

PAGES = (
    "A Title\nIt starts here.\n1\fJournal of Tests 2\nThe cost falls by a wide mar-\nPreprint\n"
    "\fJournal of Tests 3\ngin in all runs. The count is\n7\nPreprint\n"
    "\fJournal of Tests 4\nin the end.\nPreprint"
)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("a trans-\nformer model", "a transformer model"),
        ("a trans-\r\n  former model", "a trans- former model"),
        ("a transformer model", "a trans- former model"),
        ("a trans\ufffeformer and a trans\u00ad\nformer", "a transformer and a transformer"),
        ("position-\nwise layers", "position-wise layers"),
        ("to p-\nreserve t-\nSNE", "to preserve tSNE"),
        ("it is su\ufffdcient and \ufffdnal, if brief", "it is sufficient and final, if brief"),
        ("it is e\ufffd-\ncient", "it is efficient"),
        ("It is safe. It is not cheap. We use it.", "It is safe. […] We use it."),
        ("它很安全。它不便宜。我们用它。", "它很安全。[…]我们用它。"),
        ("it is - we think - safe", "it is […] safe"),
        ("self-\nattention", "attention"),
        ("self-attention", "attention"),
        ("self-attention", "self-"),
        ("GPT-\n4 wins", "GPT-4 wins"),
        ("the “ﬁnal” oﬀer", 'the "final" offer'),
        ("cafe\u0301 au\u00a0lait\u200b", "café au lait"),
        ("𝑥 ∈ ℝ and 𝜖 > 0", "x∈R and ε>0"),
        ("dimension dk, and V .", "dimension d k , and V."),
        ("it is −3 on pages 1–2", "it is -3 on pages 1-2"),
        ("it will beperfect", "it will be perfect"),
        ("rate = d\n−0.5", "rate = d−0.5"),
        ("5We used values", "We used values"),
        ("and \ufffd = 3", "and \x0f = 3"),
        ("- 5 models ran", "5 models ran"),
        ("It ends.5 models ran", "5 models ran"),
        ("It is safe² here", "It is safe"),
        ("每批随机\n去掉 50% 的⼀半", "每批随 机去掉50%的一半"),
        ("准确率为４３．４％", "准确率为43.4%"),
        ("这非常安全", "安全"),
        ("It is not. Safe runs end.", "Safe runs end"),
        ("by Dudík and µ\u0302", "by Dudı\u0301k and µˆ"),
        ("it is, though not always cheap, safe", "it is […] safe"),
        ("A is not safe. B is very safe.", "is [...] safe"),
        ("the sum\n1\fof all\n2\fvalues\n3", "the sum of all values"),
        ("the sum\n1\fof all\n2\fvalues\n3", "the sum 1 of all"),
        (PAGES, "falls by a wide margin in all runs"),
        (PAGES, "The count is 7 in the end"),
    ],
)
def test_found(text, quote):
    assert SourceText(text).find(quote)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        *(("we get 43.4 here", quote) for quote in ("get 43", "get 43.", "4 here", ".4 here", "get 434")),
        *(("we get 1,000 here", quote) for quote in ("get 1", "000 here", "get 1, 000", "get 1.000")),
        *(("we get -5 here", quote) for quote in ("get 5", "5 here", "get - 5", "get +5", "get-5")),
        *(("runs 3-\n5 fail", quote) for quote in ("runs 35", "runs 3", "-5 fail", "runs 3 -5", "runs 3 5")),
        *(("it is 10² now", quote) for quote in ("is 102", "is 10", "is 10 2")),
        *(("it is not safe", quote) for quote in ("is safe", "is […] safe", "is no", "is notsafe")),
        ("we get 5 here", "-5 here"),
        ("we get − 5 here", "5 here"),
        ("we get ±5 here", "5 here"),
        ("we get .5 here", "5 here"),
        ("we get 1e-5", "get 1e5"),
        ("rows 1\n2 fail", "rows 12 fail"),
        ("rows 12 fail", "rows 1 2 fail"),
        ("in 2020. 5 fail", "in 2020.5 fail"),
        ("take x-\ny", "take xy"),
        ("take cost - gain", "take cost gain"),
        ("divide by √dk", "divide by dk"),
        ("a ≠ b", "a ="),
        ("a ≤ b", "a < b"),
        ("it is notable", "it is not able"),
        ("it is now here", "it is nowhere"),
        ("often runs", "of ten runs"),
        ("it is invalid", "it is in valid"),
        ("a gain of \ufffd3 points", "3 points"),
        ("a gain of \ufffd3 points", "of 3 points"),
        ("an atypical run", "a typical run"),
        ("it is un-\nsafe", "safe"),
        ("non-linear maps", "linear maps"),
        ("it is harm-\nless", "it is harm"),
        ("twenty-five runs", "five runs"),
        ("we can't go", "we can"),
        ("it is not, in our view, safe", "it is […] safe"),
        ("it is, in our view, not safe", "it is […] safe"),
        ("it is not safe. " + "Words go on. " * 100 + "Stay safe", "it is […] safe"),
        ("该方法不\n安全", "安全"),
        ("该方法并不安全", "该方法[…]安全"),
        ("共十五次", "五次"),
        ("共3万次", "共3"),
        ("We ran it.\fThe count is\n7\fin all.\fEnd.", "The count is in all"),
        ("We ran it.\n1\fThe count is\n2\n2\fin all.\n3", "The count is in all"),
        ("it is\nnot\fsafe, and is\nnot\ffast, and is\nnot\fcheap", "it is safe"),
        (PAGES, "The count is in the end"),
        *(("it is not safe in use", quote) for quote in ("safe in use", "it […] in use")),
        ("No method is safe", "method is safe"),
        ("it is not\n1\fsafe in use\n2\fEnd\n3", "safe in use"),
        *(
            (f"it {words} converge", "it […] converge")
            for words in ("fails to", "does not, we think,", "rarely")
        ),
        ("it is, in our view, not really safe", "it is […] safe"),
        *((f"the gain is {sign} 5", "gain is […] 5") for sign in ("−", "<", "less than")),
        *(
            (f"a gain of 3{rest}", "gain of 3")
            for rest in (" million", "%", " · 10⁵", "/4", ",4", " 000", "^2")
        ),
        *((f"we get {start}5 here", "5 here") for start in ("1/", "1e+", "10^", "1,")),
        ("the loss is −log p", "log p"),
        *((f"a {sign}= b", "= b") for sign in ("!", "<", "6", "\u0338")),
        *((f"该方法{word}保证安全", "保证安全") for word in ("不能", "无法", "未能", "难以")),
        *((f"该方法{words}保证安全", "该方法[…]保证安全") for words in ("难以", "，我们认为，不能")),
        ("该方法不是安全的", "安全的"),
        *(("提高三点五倍", quote) for quote in ("五倍", "提高三")),
        ("百分之五十的", "五十的"),
        ("共两百次", "百次"),
        *((f"the cost{dash}\ngain ratio", "the costgain ratio") for dash in "−–"),
        ("the costgain ratio", "the cost− gain ratio"),
        *(("it works with-\nout labels", quote) for quote in ("works with", "labels", "works […] labels")),
        *(
            (f"it is {words} safe\f", quote)
            for words in ("nev-\ner", "(not)", "“not”", "not^{3}", "no longer", "far from", "nowhere")
            for quote in ("safe", "it is […] safe")
        ),
        ("it is, we think, not, in general, safe", "it is […] safe"),
        ("it does nothing useful", "it does […] useful"),
        ("It is safe. No method is cheap.", "It is safe. […] method is cheap."),
        ("Li et al. did not, however, find it", "Li et al. […] find it"),
        *(("we ran two hundred tests", quote) for quote in ("ran two", "two […] tests", "hundred tests")),
        ("we ran six-\nty tests", "ran six"),
        ("we ran twenty five tests", "five tests"),
        ("in one-third of runs", "in one"),
        *((f"it is 5{rest}", "it is 5") for rest in (" %", "‰", "\u2009500", ":1", " 万")),
        *((f"it is 5 km{rest} here", "it is 5 km") for rest in ("²", "^{2}", "/h")),
        *((f"it is {sign}5 here", "5 here") for sign in ("± ", "minus ", "−$", "-$", "负 ")),
        ("it is -x here", "x here"),
        ("it is - 5 here", "it is […] 5 here"),
        ("该方法很少失败", "该方法[…]失败"),
        ("该方法不一定安全", "安全"),
        ("a \ufffdve result", "a five result"),
        ("it is e\ufffdcient", "it is ecient"),
        ("the first flight \ufffd", "the first fight"),
        ("anything", "[…]"),
        ("", "anything"),
    ],
)
def test_not_found(text, quote):
    assert not SourceText(text).find(quote)


def test_the_span_and_pages_are_those_of_the_original():
    found = SourceText(PAGES).find("wide margin in […] runs")
    assert (found.page, found.last_page, found.is_far_apart) == (2, 3, False)
    assert [PAGES[slice(*piece)] for piece in found.pieces] == [
        "wide mar-\nPreprint\n\fJournal of Tests 3\ngin in",
        "runs",
    ]
    assert SourceText("ﬁ 𝑥 is −3 ﬁ").find("-3 fi").span == (7, 11)


def test_the_closest_pieces_are_taken():
    filler = "Words go on. " * 100
    assert SourceText(f"We drop it. {filler} A score.").find("We drop […] score").is_far_apart
    assert not SourceText(f"We drop it. {filler} We drop a score.").find("We drop […] score").is_far_apart


@pytest.mark.parametrize(
    ("quote", "difference"),
    [
        ("The cost falls by 3.5 on the final task.", "The cost falls by [-3.5-]{+−3.4+} on the ﬁnal task."),
        ("The method is safe in deployment", "The method is {+not+} safe in de- ployment"),
        ("The method is […] safe", "The method is {+not+} safe"),
        ("每批随机保留一半", "每批随机[-保留-]{+去掉+}一半"),
        ("保留 安全", None),
        ("Nothing like this occurs anywhere", None),
        ("[…]", None),
    ],
)
def test_the_nearest_passage(quote, difference):
    text = "Hello.\fThe cost falls by −3.4 on the ﬁnal task. "
    text += "The method is not safe in de-\nployment. 每批随机去掉一半。"
    near = nearest(SourceText(text), quote)
    assert (near and (near.page, near.difference)) == (difference and (2, difference))


WORDS = (
    "the final cost offers sufficient margin while training is not never safe 0.5 -3 12 1,000 43.4% 代价 预算"
)


def typeset(words, chance):
    """Lines, hyphens, ligatures, and pages with a head and a number."""
    text, page = "", 1
    for word in words:
        line_end = "\n"
        if chance.random() < 0.2:
            line_end, page = f"\n{page}\n\fProceedings of Tests\n", page + 1
        if word.isascii() and word.isalpha() and len(word) > 5 and chance.random() < 0.2:
            text += f"{word[:3]}-{line_end}{word[3:]} "
        elif line_end != "\n" or chance.random() < 0.1:
            text += word + line_end
        else:
            text += word.replace("fi", "ﬁ").replace("-", "−") + " "
        page = text.count("\f") + 1
    return f"{text}\n{page}"


@pytest.mark.parametrize("seed", range(25))
def test_typesetting_loses_no_quote_and_admits_no_changed_one(seed):
    chance = random.Random(seed)
    words = [each for n in range(100) for each in (chance.choice(WORDS.split()), f"w{n}x")]
    source = SourceText(typeset(words, chance))
    for start in range(1, 180, 6):
        quote = " ".join(words[start : start + 13])
        assert bool(source.find(quote)) == (words[start - 1] not in ("not", "never")), quote
        changes = [(r"\d", lambda m: str((int(m[0]) + 1) % 10)), ("-", lambda m: ""), (r"\.", lambda m: "")]
        changes += [(r" (?=\d)", lambda m: " -"), ("not |never ", lambda m: ""), (" ", lambda m: " not ")]
        for pattern, change in changes:
            for match in re.finditer(pattern, quote):
                changed = quote[: match.start()] + change(match) + quote[match.end() :]
                assert not source.find(changed), changed


@pytest.mark.parametrize("seed", range(10))
def test_any_text_holds_itself_and_no_text_breaks_the_search(seed):
    chance = random.Random(seed)
    for _ in range(200):
        text, other = ("".join(chance.choices("ab1 .,-−\n\f不é\u0301ﬁ|\u00ad", k=k)) for k in (30, 5))
        source = SourceText(f"{text}z")
        assert source.find(f"{text}z"), repr(text)
        source.find(other)
        nearest(source, other)


@pytest.mark.parametrize("quote", ["a " * 2000 + "aa-a", "a […] " * 30 + "b", "a-" * 500])
def test_a_text_that_repeats_itself_takes_no_long_search(quote):
    start, source = time.process_time(), SourceText("a " * 10_000)
    assert not source.find(quote)
    nearest(source, quote)
    assert time.process_time() - start < 15
