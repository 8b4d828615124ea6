"""JSON-LD: cards as PROV entities, and reviews, freezes and runs as PROV activities."""

from typing import Any
from urllib.parse import quote

from kb.exchange.export.text import json_text
from kb.graph import Node
from kb.library import Library, records
from kb.model.cards import Check
from kb.model.links import MENTIONS, PART_OF
from kb.model.meanings import fields_of, main_text
from kb.model.records import Entry, Freeze, Review, Run, Unseal

Description = dict[str, Any]

_PROV_LINKS = {
    "source": "prov:hadPrimarySource",
    "from": "prov:wasDerivedFrom",
    "amends": "prov:wasRevisionOf",
}
_REVIEW_TYPES: dict[records.Standing, str] = {
    "sign-off": "kb:SignOff",
    "rejection": "kb:Rejection",
    "advisory": "kb:AdvisoryReview",
    "lapsed": "kb:LapsedReview",
    "superseded": "kb:SupersededReview",
    "void": "kb:VoidReview",
}
_AGENT_TYPES = {"human": "prov:Person", "model": "prov:SoftwareAgent"}


def as_jsonld(library: Library) -> str:
    document = _Document(library)
    for node in library.graph.nodes.values():
        document.add_card(node)
    for review in records.entries(library, Review):
        document.add_review(review)
    for freeze in records.entries(library, Freeze):
        current = records.freeze_is_current(library, freeze)
        document.add_activity(freeze, "kb:Freeze", freeze.record.by, {"kb:current": current})
    for unseal in records.entries(library, Unseal):
        document.add_activity(unseal, "kb:Unseal", unseal.record.by, {"kb:note": unseal.record.note})
    for run in records.entries(library, Run):
        document.add_run(run)
    context = {
        "prov": "http://www.w3.org/ns/prov#",
        "dcterms": "http://purl.org/dc/terms/",
        "xsd": "http://www.w3.org/2001/XMLSchema#",
        "kb": "urn:kb-trace:terms:",
        "this": f"urn:kb-trace:base:{quote(library.config.title, safe='')}:",
    }
    return json_text({"@context": context, "@graph": [each for _, each in sorted(document.nodes.items())]})


def _reference(*steps: str) -> Description:
    return {"@id": "this:" + quote("/".join(steps), safe="/@")}


class _Document:
    """Users' text is only ever a value, or quoted within an IRI. It is never a key or a type."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self.nodes: dict[str, Description] = {}

    def add(self, steps: tuple[str, ...], types: list[str], facts: Description) -> Description:
        reference = _reference(*steps)
        stated = {key: value for key, value in facts.items() if value not in (None, "", [])}
        self.nodes[reference["@id"]] = {**reference, "@type": types, **stated}
        return reference

    def add_card(self, node: Node) -> None:
        summary, item, graph = self.library.state(node.id), node.item, self.library.graph
        fields = fields_of(type(item)).values()
        built_in = [field.name for field in fields if field.meaning.link and not field.meaning.is_own]
        links = {name: graph.targets(node.id, name) for name in (*built_in, MENTIONS)}
        links[PART_OF] = [node.owner] if node.is_part else []
        facts: Description = {
            "dcterms:identifier": node.id,
            "dcterms:title": node.title,
            "dcterms:description": main_text(item),
            "dcterms:subject": item.tags,
            "prov:wasAttributedTo": [self.add_agent(author) for author in item.authors],
            "kb:currentVersion": None
            if node.is_part
            else self.add_version(node.id, node.id, node.fingerprint),
            "kb:stub": node.file.card.stub or None,
            "kb:status": summary.status,
            "kb:reason": [str(reason) for reason in summary.reasons],
            "kb:pastFailure": [_reference("record", failure.entry.digest) for failure in summary.failures],
            "kb:basis": item.basis if isinstance(item, Check) and not item.stub else None,
            "kb:gate": [
                self.add(
                    ("gate", name, node.id),
                    ["kb:GateState"],
                    {"kb:name": name, "kb:state": state.state, "kb:selfReviewed": state.self_reviewed},
                )
                for name, state in self.library.gates.of(node.id).items()
            ],
        }
        for name, targets in links.items():
            references = [_reference("card", target) for target in sorted(targets)]
            facts["dcterms:isPartOf" if name == PART_OF else f"kb:{name}"] = references
            if name in _PROV_LINKS:
                facts[_PROV_LINKS[name]] = references
        for field in (field for field in fields if field.meaning.is_own):
            values = [value for _, value in field.values(item)]
            if field.meaning.link:
                values = [_reference("card", target) for target in sorted(graph.targets(node.id, field.name))]
            facts[_reference("field", field.name)["@id"]] = values
        self.add(("card", node.id), ["prov:Entity", f"kb:{node.kind}"], facts)

    def add_version(self, today: str, then: str, fingerprint: str) -> Description:
        """A record used a card as it was then, which may not be the card of today."""
        facts = {"prov:specializationOf": _reference("card", today), "kb:fingerprint": fingerprint}
        return self.add(("version", then, fingerprint), ["prov:Entity"], facts)

    def add_agent(self, name: str) -> Description:
        listed = self.library.config.reviewer(name)
        types = ["prov:Agent", *([_AGENT_TYPES[listed.kind]] if listed else [])]
        facts = {"dcterms:identifier": name.casefold(), "kb:name": listed and listed.name}
        return self.add(("agent", name.casefold()), types, facts)

    def add_activity(self, entry: Entry[Any], kind: str, agent: str, facts: Description) -> None:
        record = entry.record
        today = {fingerprint: card for card, fingerprint in record.binds.cards.items()}
        versions = sorted(entry.as_written.binds.cards.items())
        used = [self.add_version(today.get(digest, card), card, digest) for card, digest in versions]
        used += [
            self.add(("file", digest, path), ["prov:Entity"], {"kb:path": path, "kb:digest": digest})
            for path, digest in sorted(record.binds.files.items())
        ]
        common = {
            "kb:card": _reference("card", record.card),
            "prov:endedAtTime": {"@value": record.date.isoformat(), "@type": "xsd:dateTime"},
            "prov:wasAssociatedWith": self.add_agent(agent) if agent else None,
            "prov:used": used,
        }
        self.add(("record", entry.digest), ["prov:Activity", kind], common | facts)

    def add_review(self, entry: Entry[Review]) -> None:
        """The recorded verdict is left out: `signed` on a review that doesn't count would be misread."""
        review = entry.record
        standing, reasons = records.review_standing(self.library, entry)
        facts = {"kb:gateName": review.gate, "kb:note": review.note, "kb:reason": reasons}
        if standing == "advisory":
            facts["kb:advice"] = "objects" if review.verdict == "rejected" else "no objection"
        self.add_activity(entry, _REVIEW_TYPES[standing], review.reviewer, facts)

    def add_run(self, entry: Entry[Run]) -> None:
        run, current = entry.record, records.run_is_current(self.library, entry)
        facts = {
            "kb:current": current,
            "kb:outcome" if current else "kb:formerOutcome": run.outcome,
            "kb:basis": run.check.get("basis"),
            "kb:method": run.check.get("method"),
            "kb:reason": run.reasons,
        }
        self.add_activity(entry, "kb:Run", "", facts)
