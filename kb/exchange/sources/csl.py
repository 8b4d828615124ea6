"""Reading CSL-JSON, as Zotero, Pandoc, Crossref and DataCite write it."""

import hashlib
import html
import json
import re
from pathlib import Path
from typing import Any

from kb.errors import KbError
from kb.exchange.plan import Plan
from kb.exchange.sources.identifiers import arxiv_of, doi_of
from kb.exchange.text import read_text, tidied
from kb.exchange.tools.items import Item, slugs
from kb.exchange.tools.mapping import OTHERS, Mapping, many
from kb.model.cards import Source

DEFAULTS = Mapping(types={OTHERS: "PPR"}, links={OTHERS: ["about"]}, kinds=("PPR",))
MAX_BYTES = 32 << 20

_DEEPEST = 16
_MARKUP = re.compile(r"</?(?:i|b|em|strong|sc|scp|span|tt|u|mml:\w+)(?: [^<>]*)?>")
_CHINESE = re.compile("[\u3400-\u9fff]+")
_NAME_PARTS = ("given", "dropping-particle", "non-dropping-particle", "family", "suffix")


def read(plan: Plan, path: Path) -> list[Item]:
    data = parse(read_text(path, MAX_BYTES), str(path))
    if isinstance(data, dict) and isinstance(data.get("items"), list):
        data = data["items"]
    works = {
        source.id.casefold(): (source.title, list(source.creators)) for _, source in plan.graph.each(Source)
    }
    items: dict[str, Item] = {}
    for number, record in enumerate(data if isinstance(data, list) else [data], 1):
        item = item_of(record, f"{path}: item {number}")
        title, creators = work = tidied(item.title), tidied(item.fields["creators"])
        holder = works.get(f"PPR-{slugs([item.name])[item.name]}".casefold(), work)
        # Keys such as `ITEM-1` recur from file to file. An edited card keeps its title or its creators.
        if item.name in items or (holder[0] != title and (holder[1] != creators or not creators)):
            if item == items.get(item.name):
                plan.leave_out("item", item.name, "it is in the file twice")
                continue
            item.name += "-" + hashlib.sha256(json.dumps(record, sort_keys=True).encode()).hexdigest()[:6]
        items[item.name] = item
    return list(items.values())


def parse(text: str | bytes, where: str) -> Any:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise KbError(f"{where} is not CSL-JSON: {error}") from None
    level = [data]
    for _ in range(_DEEPEST):
        nested = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [member for members in nested for member in members]
    if level:
        raise KbError(f"{where} is not CSL-JSON: it is nested over {_DEEPEST} levels deep")
    return data


def item_of(record: Any, where: str) -> Item:
    if not isinstance(record, dict) or not record.keys() & {"id", "title", "DOI"}:
        raise KbError(f"{where} is not a CSL item: expected an object with `id`, `title` or `DOI`")
    rest = dict(record)

    def take(name: str) -> str:
        """A value of another shape stays for the notes."""
        values = many(rest.get(name))
        if len(values) != 1 or not isinstance(values[0], str | int | float):
            return ""
        del rest[name]
        return str(values[0]).strip()

    title = ": ".join(filter(None, (_plain(take(name)) for name in ("title", "subtitle"))))
    arxiv, version = _arxiv(record)
    creators = [_name(person) for person in many(record.get("author"))]
    if all(creators):
        rest.pop("author", None)
    doi = take("DOI")
    fields = {
        "tags": list(dict.fromkeys(filter(None, map(str.strip, re.split("[,;，；]", take("keyword")))))),
        "creators": list(filter(None, creators)),
        "year": _year(record.get("issued")),
        "arxiv": arxiv,
        "doi": doi_of(doi) or doi,
        "url": take("URL"),
        "version": version or _version(take("version"), arxiv),
    }
    key = take("citation-key") or re.sub(r"^https?://(?:www\.)?zotero\.org/.*/", "", take("id"))
    name = " ".join((doi_of(key) or key or arxiv or doi or title).split())
    if not name:
        raise KbError(f"{where} has no `id`, `title` or `DOI` that is text")
    return Item(name, str(record.get("type", "")), title, "", fields, _as_text(rest))


def _plain(text: str) -> str:
    """Tags for superscripts and subscripts stay, since 10<sup>4</sup> is not 104."""
    return " ".join(html.unescape(_MARKUP.sub("", text)).split())


def _name(person: Any) -> str:
    if not isinstance(person, dict):
        return person if isinstance(person, str) else ""
    parts = {key: _plain(value) for key, value in person.items() if isinstance(value, str)}
    if _CHINESE.fullmatch(joined := parts.get("family", "") + parts.get("given", "")):
        return joined
    spelt = " ".join(filter(None, map(parts.get, _NAME_PARTS)))
    return parts.get("literal") or spelt or parts.get("name", "")


def _year(issued: Any) -> int | None:
    if isinstance(issued, dict):
        issued = [issued.get(name) for name in ("date-parts", "raw", "literal")]
    match = re.search(r"(?<![\d-])[1-9]\d{3}(?!\d)", str(issued))
    return int(match[0]) if match else None


def _arxiv(record: dict[str, Any]) -> tuple[str, str]:
    texts = [str(record.get(name, "")) for name in ("number", "URL", "DOI", "archive_location")]
    for name in ("note", "container-title"):
        # Further into a note, an identifier may be that of another work.
        texts += re.findall(r"(?i)^(?:arxiv preprint )?(arxiv: ?\S+)", str(record.get(name, "")))
    found = [pair for text in texts if "arxiv" in text.lower() and (pair := arxiv_of(text))[0]]
    if not found:
        return "", ""
    return found[0][0], next((version for arxiv, version in found if version and arxiv == found[0][0]), "")


def _version(version: str, arxiv: str) -> str:
    return f"v{version}" if arxiv and version.isdigit() else version


def _as_text(value: Any) -> Any:
    if isinstance(value, dict):
        if isinstance(dates := value.get("date-parts"), list):
            written = "/".join("-".join(str(part) for part in many(date) if part) for date in dates)
            if len(value) == 1:
                return written
            value = value | {"date-parts": written}
        return {key: _as_text(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_as_text(member) for member in value]
    return value if isinstance(value, str | None) else json.dumps(value)
