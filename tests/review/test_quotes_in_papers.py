"""Sentences that one program copied from a real paper are found in the text that another extracted."""

import re
import subprocess

import pytest

from kb.exchange.sources.pdf import read_file
from kb.review.quotes import SourceText
from tests.support import needs, shared

pytestmark = needs("pdftotext")


@pytest.fixture(scope="module", params=["1706.03762v7.pdf", "1706.03762-old.pdf"])
def paper(request):
    file = shared(f"data/papers/{request.param}")
    return file, SourceText(read_file(file).text)


def sentences(file, *flags):
    text = subprocess.check_output(["pdftotext", *flags, file, "-"]).decode()
    blocks = re.split(r"\n\n|\f", text)
    found = (each for block in blocks for each in re.split(r"(?<=[.?!])\s+(?=[A-Z])", block.strip()))
    return [each for each in found if re.fullmatch(r"(?s)[A-Z].*[.?!]", each) and len(each.split()) >= 5]


def share_found(source, copied):
    assert len(copied) > 200
    found = [place for each in copied if (place := source.find(" ".join(each.split())))]
    garbled = sum(bool(place.is_flattened or place.stray) for place in found)
    print(f"{len(found)} of {len(copied)} found, {garbled} with a warning")  # The manual's figures.
    return len(found) / len(copied)


def test_copied_sentences_are_found(paper):
    file, source = paper
    copied = sentences(file)
    assert share_found(source, sentences(file, "-raw")) >= 0.98
    assert share_found(source, copied) >= 0.98


def test_none_is_found_with_a_digit_changed(paper):
    file, source = paper
    copied = {" ".join(each.split()) for each in sentences(file)}
    changed = {
        each[: digit.start()] + other + each[digit.end() :]
        for each in copied
        for digit in re.finditer(r"\d", each)
        for other in (*"0123456789", "", digit[0] * 2)
        if other != digit[0]
    }
    print(f"{len(changed - copied)} changed")
    assert len(changed) > 3000
    assert [each for each in changed - copied if source.find(each)] == []
