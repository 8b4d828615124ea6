"""The page of a check."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.graph import Node
from kb.site.data.card import Card, card_of
from kb.site.data.fields import Field, fields_of
from kb.site.data.results import ShownCheck, shown_check
from kb.site.data.site import Site
from kb.site.data.values import Report, report_of


class CheckPage(NamedTuple):
    card: Card
    fields: Sequence[Field]
    check: ShownCheck
    report: Report | None


def check_page(site: Site, node: Node) -> CheckPage:
    history = site.library.histories.of(node.id)
    return CheckPage(
        card_of(site, node), fields_of(site, node), shown_check(site, history), report_of(history.shown)
    )
