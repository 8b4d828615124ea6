"""A knowledge base in other formats. No writer reads a clock, so the same files give the same bytes."""

from collections.abc import Callable

from kb.exchange.export import bibliography, graphs, provenance, spreadsheet, whole
from kb.library import Library

FORMATS: dict[str, Callable[[Library], str]] = {
    "json": whole.as_json,
    "graphml": graphs.as_graphml,
    "graphml-strict": graphs.as_strict_graphml,
    "dot": graphs.as_dot,
    "csv": spreadsheet.as_csv,
    "bibtex": bibliography.as_bibtex,
    "jsonld": provenance.as_jsonld,
}
