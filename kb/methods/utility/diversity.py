"""D: distinct tasks, objects or environments for each 1,000 hours of data."""

import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Diversity:
    distinct: int
    per_1000h: float
    unlisted: list[str]
    """Labels outside the catalogue, which aren't counted."""


def merge_synonyms(labels: Iterable[str], synonyms: Iterable[tuple[str, str]] = ()) -> list[str]:
    """Each label's canonical name, from (label, canonical) pairs, which may form chains.

    Case, character width, runs of spaces and a closing full stop never tell two labels apart.
    """
    parent: dict[str, str] = {}
    for label, canonical in synonyms:
        key, target = _key(label), _key(canonical)
        if key != target and parent.setdefault(key, target) != target:
            raise ValueError(f"`{label}` is a synonym of both `{parent[key]}` and `{canonical}`. Keep one")
    roots: dict[str, str] = {}
    for name in parent:
        chain: set[str] = set()
        while name in parent and name not in roots:
            if name in chain:
                raise ValueError(f"the synonyms of `{name}` go in a circle. Choose one canonical name")
            chain.add(name)
            name = parent[name]
        roots |= dict.fromkeys(chain, roots.get(name, name))
    labels = list(labels)
    names = {label: roots.get(key := _key(label), key) for label in dict.fromkeys(labels)}
    return [names[label] for label in labels]


def diversity(
    labels: Iterable[str],
    hours: float,
    synonyms: Iterable[tuple[str, str]] = (),
    catalogue: Iterable[str] | None = None,
) -> Diversity:
    """The density of one kind of label in `hours` of data. With a catalogue, only its entries count.

    Distinct labels grow more slowly than hours, so densities compare only between packages of like size.
    """
    if not (math.isfinite(hours) and hours > 0):
        raise ValueError(f"the data must last a positive number of hours, not {hours}")
    synonyms = list(synonyms)
    found = set(merge_synonyms(dict.fromkeys(labels), synonyms))
    if not found:
        raise ValueError("there are no labels to count")
    listed = found if catalogue is None else found & set(merge_synonyms(catalogue, synonyms))
    return Diversity(len(listed), len(listed) * 1000 / hours, sorted(found - listed))


def _key(label: str) -> str:
    key = " ".join(unicodedata.normalize("NFKC", str(label)).casefold().split()).rstrip(".。 ")
    if key in ("", "nan"):
        raise ValueError(f"`{label}` is no label. Fill in every empty or NaN label")
    return key
