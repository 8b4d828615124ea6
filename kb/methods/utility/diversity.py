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
    """Replaces each label with its canonical name.

    Differences of case, character width, repeated spaces and a final full stop are ignored.

    Parameters
    ----------
    labels : iterable of str
        The labels as they were written.
    synonyms : iterable of (str, str)
        Pairs of a label and its canonical name. Chains are followed.

    Returns
    -------
    list of str
        One name for each label, in lower case.

    Raises
    ------
    ValueError
        If a label is empty or NaN, a label has two canonical names, or the synonyms go in a circle.

    Examples
    --------
    >>> from kb.methods.utility.diversity import merge_synonyms
    >>> merge_synonyms(["Cup.", "mug", "杯子", "plate"], synonyms=[("杯子", "mug"), ("mug", "cup")])
    ['cup', 'cup', 'cup', 'plate']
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
    """The number of different tasks, objects or environments for each 1,000 hours of data.

    That number grows more slowly than the hours do. So compare only packages of similar size.

    Parameters
    ----------
    labels : iterable of str
        Labels of one kind, such as the task of each trajectory.
    hours : float
        The total duration of the data.
    synonyms : iterable of (str, str)
        As in `merge_synonyms`.
    catalogue : iterable of str, optional
        If it is given, only these labels count.

    Returns
    -------
    Diversity
        It has the number of `distinct` labels and the density `per_1000h`. `unlisted` has the labels that are
        not in the catalogue.

    Raises
    ------
    ValueError
        As `merge_synonyms` does. Also if there is no label, or `hours` is not a finite number above 0.

    Examples
    --------
    >>> from kb.methods.utility.diversity import diversity
    >>> result = diversity(["cup", "mug", "plate"], hours=500, synonyms=[("mug", "cup")])
    >>> result.distinct, result.per_1000h
    (2, 4.0)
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
