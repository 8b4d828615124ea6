"""What one person can review, project or run now, with what helps most claims first."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from kb.app.next.projections import projection_tasks
from kb.app.next.reviews import review_tasks
from kb.app.next.runs import run_tasks
from kb.app.next.tasks import Action, Task, TaskContext
from kb.errors import Refusal
from kb.library import Library
from kb.model import ids
from kb.store.tree import WorkTree
from kb.views.waits import Waiters, waiters

_EFFORT = 20
"""How many times over the cards are read to admit tasks. On a long chain, each task reads most of them."""


class Ranked(NamedTuple):
    task: Task
    claims: Waiters


@dataclass
class Agenda:
    steps: list[Ranked] = field(default_factory=list)
    """Those whose command would be accepted now."""
    waiting: list[Ranked] = field(default_factory=list)
    unexamined: int = 0
    """The last in rank, for which the effort didn't suffice."""


def agenda_of(tree: WorkTree, library: Library, email: str, *, thorough: bool = False) -> Agenda:
    """`library` is sound. With `thorough`, no task stays unexamined."""
    agenda = Agenda()
    effort = _EFFORT * max(len(library.graph.cards), 1000)
    for task, claims in _ranked(TaskContext(tree, library, email)):
        if task.admit and effort < 0 and not thorough:
            agenda.unexamined += 1
            continue
        if task.admit:
            effort -= len(library.binder.binding(task.cards[0]).cards)
            try:
                task.admit()
            except Refusal as refusal:
                task = replace(task, why=str(refusal), command=())
        (agenda.steps if task.command else agenda.waiting).append(Ranked(task, claims))
    return agenda


def _ranked(context: TaskContext) -> list[Ranked]:
    reviews, projections = list(review_tasks(context)), dict(projection_tasks(context))
    running = {task.cards[0]: task for task in run_tasks(context)}
    blocking = defaultdict(list)
    for task in (*reviews, *projections):
        for card in projections.get(task, task.cards):
            blocking[card].append(task)
    claims = waiters(context.library, blocking, running)
    tasks = (*reviews, *projections, *running.values())
    return sorted((Ranked(task, claims.get(task, Waiters())) for task in tasks), key=_rank)


def _rank(ranked: Ranked) -> tuple[int, int, int, tuple[str, str], str]:
    task, claims = ranked
    action = get_args(Action).index(task.action)
    return -len(claims.only), -len(claims.also), action, ids.order(task.cards[0]), task.gate
