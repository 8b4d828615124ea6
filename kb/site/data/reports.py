"""The page of data utility reports."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.model.records import Run
from kb.site.data.results import ShownBasis, ShownProtocol, shown_basis, shown_protocol
from kb.site.data.site import Ref, Site
from kb.site.data.values import Report, report_of


class CheckReport(NamedTuple):
    check: Ref
    stale: bool
    basis: ShownBasis | None
    protocol: ShownProtocol
    report: Report


class ReportsPage(NamedTuple):
    reports: Sequence[CheckReport]


def reports_page(site: Site) -> ReportsPage | None:
    reports = []
    for check in sorted(site.by_kind.get("VER", ())):
        # Each page's menu waits for this, and a check's history takes long to work out.
        if not any(report_of(entry.record) for entry in site.library.ledger.of(Run, check)):
            continue
        history = site.library.histories.of(check)
        if report := report_of(history.shown):
            stale = site.library.state(check).outcome == "stale"
            basis, protocol = shown_basis(site, history), shown_protocol(site, history)
            reports.append(CheckReport(site.ref(check), stale, basis, protocol, report))
    return ReportsPage(reports) if reports else None
