"""Telling whether two descriptions of a source mean the same work."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from kb.exchange.tools.items import Item
from kb.model.cards import Source

# A chapter often carries the DOI of its book.
_SHARE_A_DOI = frozenset(
    {"book", "mvbook", "inbook", "bookinbook", "collection", "incollection", "reference", "inreference"}
    | {"proceedings", "inproceedings", "conference", "chapter", "paper-conference"}
)
_ARXIV_DOI = "10.48550/"


class Work(NamedTuple):
    title: str
    creators: frozenset[str]
    """The words of their names."""
    arxiv: str
    doi: str
    may_share_doi: bool

    @classmethod
    def of(cls, described: Item | Source) -> "Work":
        if isinstance(described, Source):
            title = "" if described.stub else described.title
            return cls._tidied(title, described.creators, described.arxiv, described.doi, False)
        creators, arxiv, doi = (described.fields.get(name) or "" for name in ("creators", "arxiv", "doi"))
        return cls._tidied(described.title, creators, arxiv, doi, described.type in _SHARE_A_DOI)

    @classmethod
    def _tidied(cls, title: str, creators: Iterable[str], arxiv: str, doi: str, shares: bool) -> "Work":
        words = frozenset(word for name in creators for word in map(_letters, name.split()) if len(word) > 1)
        return cls(
            title, words - {"et", "al"}, re.sub(r"v\d+$", "", arxiv.casefold()), doi.casefold(), shares
        )

    @property
    def identifiers(self) -> list[str]:
        return [f"{kind}:{value}" for kind, value in (("arxiv", self.arxiv), ("doi", self.doi)) if value]

    def is_identified_as(self, other: "Work") -> bool:
        """Whether an identifier alone shows that they are one work."""
        if self.arxiv and self.arxiv == other.arxiv:
            return True
        if not self.doi or self.doi != other.doi:
            return False
        return self._has_title_of(other) or not (self.may_share_doi or other.may_share_doi)

    def may_be(self, other: "Work") -> bool:
        """Whether two works under one key can be the same."""
        if set(self.identifiers) & set(other.identifiers):
            return True
        dois = {doi for doi in (self.doi, other.doi) if doi and not doi.startswith(_ARXIV_DOI)}
        no_shared_creator = self.creators and other.creators and not self.creators & other.creators
        if len(dois) > 1 or (self.arxiv and other.arxiv) or no_shared_creator:
            return False
        return self._has_title_of(other)

    def _has_title_of(self, other: "Work") -> bool:
        """One title may lack the subtitle. No likeness counts: `Part I` is very like `Part II`."""
        if not self.title or not other.title:
            return True
        own, others = ([_letters(t), _letters(re.split("[:：]", t)[0])] for t in (self.title, other.title))
        return own[0] in others or others[0] in own


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))
