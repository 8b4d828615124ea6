"""A check card resolved against its method, without running anything."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from kb.checks.method import Method, find_method
from kb.graph import Graph
from kb.model.cards import Check


@dataclass(frozen=True)
class Case:
    """The input of one execution: the check's own, or its control's."""

    data: str
    where: dict[str, str]
    params: Any


@dataclass(frozen=True)
class Plan:
    check: Check
    method: Method[Any]
    main: Case
    control: Case | None

    @property
    def cases(self) -> list[Case]:
        return [self.main, self.control] if self.control else [self.main]

    @property
    def data(self) -> list[str]:
        paths = {path for case in self.cases for path in (case.data, *self.method.data_files(case.params))}
        return sorted(paths - {""})

    @property
    def code(self) -> list[str]:
        return sorted({path for case in self.cases for path in self.method.code_files(case.params)})


class Plans:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._plans: dict[str, Plan | None] = {}

    def of(self, card_id: str) -> Plan | None:
        """None unless the card is a check that can run. Lint says why one can't."""
        if card_id not in self._plans:
            file = self._graph.cards[card_id]
            runnable = isinstance(file.card, Check) and file.whole and not file.card.stub
            self._plans[card_id] = _plan(file.card) if runnable else None  # type: ignore[arg-type]
        return self._plans[card_id]

    def code_of(self, card_id: str) -> list[str]:
        plan = self.of(card_id)
        return plan.code if plan else []


def _plan(check: Check) -> Plan | None:
    method = find_method(check.method)
    if method is None:
        return None
    try:
        main = Case(check.data, check.where, method.params.model_validate(check.params))
        control = None
        if bad := check.control:
            params = method.params.model_validate(check.params | bad.params)
            control = Case(bad.data or check.data, check.where | bad.where, params)
    except ValidationError:
        return None
    return Plan(check, method, main, control)
