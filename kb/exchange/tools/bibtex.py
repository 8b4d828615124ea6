"""Reading BibTeX and BibLaTeX entries as sources."""

import re
from pathlib import Path
from typing import Any

from kb.exchange.plan import Plan
from kb.exchange.tools import latex
from kb.exchange.tools.bibfile import Entry, entries
from kb.exchange.tools.items import Item, Link
from kb.exchange.tools.mapping import OTHERS, Mapping
from kb.exchange.tools.names import names
from kb.exchange.tools.works import Work

DEFAULTS = Mapping(types={OTHERS: "PPR"}, links={OTHERS: ["about"]}, kinds=("PPR",))

_LINK_FIELDS = ("crossref", "xref", "related")
_ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(v\d+)?(?!\d)"
_ARXIV_MENTION = re.compile(rf"(?i:arxiv(?:\.org/(?:abs|pdf)/|[.:] ?)|^abs/){_ARXIV_ID}")
# Where Zotero, Google Scholar, DBLP and DataCite put the identifier.
_ARXIV_FIELDS = ("eprint", "url", "doi", "journal", "journaltitle", "number", "volume")


def read(plan: Plan, path: Path) -> list[Item]:
    listed = entries(plan, path)
    found = {entry.key: entry for entry in reversed(listed)}
    keys = {key.casefold(): key for key in found}
    items: dict[str, Item] = {}
    for entry in listed:
        links = [
            Link(name, key if key in found else keys.get(key.casefold(), key))
            for name in _LINK_FIELDS
            for key in _split(entry.fields.get(name, ""))
        ]
        parent = next((found.get(link.target) for link in links if link.name == "crossref"), None)
        item = _item(entry, parent, links)
        if (first := items.setdefault(entry.key, item)) is item:
            continue
        if Work.of(item).may_be(Work.of(first)):
            plan.leave_out("item", f"{entry.key} on line {entry.line}", "it repeats an earlier entry")
        else:
            taken = f"another work, on line {found[entry.key].line}, has the key {entry.key}. Change one key"
            plan.reject(f"{path.name}:{entry.line}", taken)
    return list(items.values())


def _item(entry: Entry, parent: Entry | None, links: list[Link]) -> Item:
    rest = {name: value for name, value in entry.fields.items() if name not in _LINK_FIELDS}
    arxiv, version = _arxiv(entry.fields)
    if arxiv and rest.get("eprint") == arxiv + version:
        for name in ("eprint", "eprinttype", "archiveprefix"):
            rest.pop(name, None)
    year = _year(entry) or (parent and _year(parent))
    if rest.get("year") == str(year):
        del rest["year"]
    title = ": ".join(filter(None, (latex.plain(rest.pop(name, "")) for name in ("title", "subtitle"))))
    fields: dict[str, Any] = {
        "tags": list(dict.fromkeys(_split(latex.plain(rest.pop("keywords", ""))))),
        "creators": names(rest.pop("author", "")),
        "year": year,
        "arxiv": arxiv,
        "doi": re.sub(r"(?i)^(?:https?://(?:dx\.)?doi\.org/|doi: ?)", "", _address(rest.pop("doi", ""))),
        "url": _address(rest.pop("url", "")),
        "version": version or latex.plain(rest.pop("version", "")),
    }
    return Item(entry.key, entry.type, title, "", fields, {"entry type": entry.type} | rest, links)


def _split(text: str) -> list[str]:
    return [word for each in re.split("[,;，；]", text) if (word := each.strip())]


def _year(entry: Entry) -> int | None:
    match = re.search(r"(?<!\d)\d{4}(?!\d)", entry.fields.get("year") or entry.fields.get("date", ""))
    return int(match[0]) if match else None


def _arxiv(fields: dict[str, str]) -> tuple[str, str]:
    """The identifier and its version, each empty if the entry doesn't give it."""
    archive = fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv"
    matches = [re.fullmatch(_ARXIV_ID, fields.get("eprint", "")) if "arxiv" in archive.lower() else None]
    matches += [_ARXIV_MENTION.search(fields.get(name, "")) for name in _ARXIV_FIELDS]
    # Further into a note, an identifier may be that of another work.
    matches.append(_ARXIV_MENTION.match(fields.get("note", "")))
    found = [match for match in matches if match]
    if not found:
        return "", ""
    return found[0][1], next((match[2] for match in found if match[2] and match[1] == found[0][1]), "")


def _address(text: str) -> str:
    text = re.sub(r"\{\\textunderscore\}|\\textunderscore(?:\{\}| )?", "_", text)
    text = re.sub(r"\{\\([_%&#~])(?:\{\})?\}|\\([_%&#~])(?:\{\})?", r"\1\2", text)
    return re.sub(r"^(?:\\url)?\{(.*)\}$", r"\1", text)
