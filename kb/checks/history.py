"""Which runs of each check are current. `kb.status.runs` says what they come to."""

from functools import cache

from kb.checks.plans import Plan, Plans
from kb.graph import Graph
from kb.model.cards import Check
from kb.model.harmless import Content
from kb.model.records import Binding, Run
from kb.review.amendments import Amendments
from kb.review.bindings import Binder, holds
from kb.status.runs import History
from kb.store.ledger import Ledger


class Histories:
    def __init__(
        self, graph: Graph, ledger: Ledger, plans: Plans, binder: Binder, amendments: Amendments
    ) -> None:
        self._amendments = amendments
        self._first_passes: dict[str, Run | None] = {}
        self._copies = cache(self._copies_in_runs)
        self._graph = graph
        self._ledger = ledger
        self._plans = plans
        self._binder = binder
        self._histories: dict[str, History] = {}

    def binding(self, plan: Plan) -> Binding:
        """What a run of this check would bind now."""
        reviewed = self._binder.binding(plan.check.id)
        data = self._binder.files(plan.data) | dict(plan.borrowed)
        return Binding.model_construct(
            cards=reviewed.cards, files=reviewed.files | data, macros=reviewed.macros
        )

    def _carried(self, run: Run, plan: Plan, now: Binding) -> Binding:
        if run.binds.cards == now.cards:
            return run.binds
        # An older failure has no copies. It must not go stale while a pass on the same cards stays current.
        seen = run.seen or self._copies(run.card).get(frozenset(run.binds.cards.items()), {})
        fixed = {*run.code, *run.data, *plan.code, *plan.data}
        return self._binder.carried(run.binds, seen | {run.card: run.check}, now, fixed)

    def _copies_in_runs(self, check_id: str) -> dict[frozenset[tuple[str, str]], dict[str, Content]]:
        runs = (entry.record for entry in self._ledger.of(Run, check_id))
        return {frozenset(run.binds.cards.items()): run.seen for run in runs if run.seen}

    def _has_its_snapshot(self, run: Run, plan: Plan) -> bool:
        path = plan.check.snapshot
        return not path or run.outcome == "error" or self._binder.files([path]) == {path: run.snapshot}

    def of(self, check_id: str) -> History:
        if check_id not in self._histories:
            check = self._graph.cards[check_id].card
            assert isinstance(check, Check)
            runs, plan, current = self._ledger.of(Run, check_id), self._plans.of(check_id), []
            if runs and plan:
                now, version = self.binding(plan), str(plan.method.version)
                current = [
                    e
                    for e in runs
                    if e.record.method_version == version
                    and holds(self._carried(e.record, plan, now), now)
                    and self._has_its_snapshot(e.record, plan)
                ]
            amenders = self._amendments.replacing(check_id)
            self._histories[check_id] = History(check, list(runs), current, amenders)
        return self._histories[check_id]

    def first_pass_on_todays_data(self, plan: Plan) -> Run | None:
        if (check := plan.check.id) not in self._first_passes:
            files, runs = self.binding(plan).files, (entry.record for entry in self.of(check).runs)
            passes = (run for run in runs if run.outcome == "meets")
            self._first_passes[check] = next(
                (r for r in passes if not r.differing(files, plan.tested(r))), None
            )
        return self._first_passes[check]

    def last_on_other_data(self, plan: Plan) -> Run | None:
        """The latest result that rested on other data than today's."""
        files, runs = (
            self.binding(plan).files,
            (entry.record for entry in reversed(self.of(plan.check.id).runs)),
        )
        return next(
            (run for run in runs if run.outcome != "error" and run.differing(files, plan.tested(run))), None
        )

    def staleness(self, run: Run) -> list[str]:
        """Why a run isn't current."""
        check = run.card
        plan = self._plans.of(check) if check in self._graph.cards else None
        if plan is None:
            return ["the check can't run as it stands"]
        now = self.binding(plan)
        causes = [str(change) for change in self._binder.changes(check, self._carried(run, plan, now), now)]
        if run.method_version != str(plan.method.version) and run.check.get("method") == plan.method.name:
            causes.append(
                f"{plan.method.name} went from version {run.method_version} to {plan.method.version}"
            )
        if not causes and not self._has_its_snapshot(run, plan):
            causes.append(f"its snapshot {plan.check.snapshot} is absent or has changed")
        return causes
