"""Running several checks, and handing on each result as soon as it exists."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from kb.checks import interrupts, runner
from kb.checks.plans import plan_of
from kb.checks.runner import Job
from kb.checks.snapshots import standing_on
from kb.model.cards import Check
from kb.model.records import Result, Run
from kb.store.tree import WorkTree

Finished = Callable[[Job, Run], None]
Progress = Callable[[str, int, int], None]
"""Gets a check's ID, the work done and the work in all."""

_SAFE_PATH = "PYTHONSAFEPATH"


def run_all(tree: WorkTree, jobs: list[Job], workers: int, finished: Finished, progress: Progress) -> None:
    if workers > 1 and len(jobs) > 1:
        _run_side_by_side(tree, jobs, workers, finished, progress)
        return
    for job in jobs:
        progress(job.plan.check.id, 0, 0)
        with interrupts.allowed():
            run = runner.execute(tree, job, partial(progress, job.plan.check.id))
        finished(job, run)


def _run_side_by_side(
    tree: WorkTree, jobs: list[Job], workers: int, finished: Finished, progress: Progress
) -> None:
    """One process a check, so that a check that is killed takes no other with it."""
    context = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
    context.set_forkserver_preload([__name__, "scipy.special"])
    waiting, active = jobs[::-1], dict[Any, tuple[Job, BaseProcess]]()

    def receive(pipe: Any) -> None:
        job, process = active[pipe]
        try:
            message = pipe.recv()
        except EOFError:
            process.join()
            reason = f"the check's process died (exit code {process.exitcode}); it may have run out of memory"
            message = runner.record(job, Result(outcome="error", reasons=[reason]))
        if isinstance(message, Run):
            del active[pipe]
            finished(job, message)
        elif message:
            progress(job.plan.check.id, *message)
        else:
            del active[pipe]
            raise KeyboardInterrupt

    try:
        while waiting or active:
            while waiting and len(active) < workers:
                job = waiting.pop()
                ours, theirs = context.Pipe(duplex=False)
                # A method holds functions that can't be sent, so the worker resolves the check again.
                rest = {field.name: getattr(job, field.name) for field in fields(job) if field.name != "plan"}
                arguments = theirs, tree.root, job.plan.check, job.plan.snapshot_of, rest
                process = context.Process(target=_work, args=(dict(os.environ), *arguments))  # type: ignore[attr-defined]
                with _without_current_folder(), interrupts.held_back():
                    process.start()
                    theirs.close()
                    active[ours] = job, process
                progress(job.plan.check.id, 0, 0)
            for pipe in wait(list(active)):
                receive(pipe)
    finally:
        _wind_down(active, finished)


@contextmanager
def _without_current_folder() -> Iterator[None]:
    """multiprocessing starts `python -c`, which would take a `random.py` in this folder for Python's own."""
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_SAFE_PATH]
        else:
            os.environ[_SAFE_PATH] = before


def _wind_down(active: dict[Any, tuple[Job, BaseProcess]], finished: Finished) -> None:
    """Stops the workers that are left, and keeps any result that one had already sent."""
    for _, process in active.values():
        with suppress(ProcessLookupError):
            os.kill(process.pid or 0, signal.SIGINT) if process.pid else None
    for pipe, (job, process) in active.items():
        with suppress(EOFError):
            while pipe.poll(2):
                if isinstance(message := pipe.recv(), Run):
                    finished(job, message)
        process.kill()


def _work(
    environment: dict[str, str],
    pipe: "Connection[Any, Any]",
    root: Path,
    check: Check,
    earlier: Run | None,
    rest: dict[str, Any],
) -> None:
    """Sends its progress, and then the run, or None if it was interrupted."""
    os.environ.clear()
    os.environ.update(environment)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        # It gets two, from the terminal and from `_wind_down`. The second may come when the work is over.
        signal.signal(signal.SIGINT, lambda *_: None)
    with suppress(BrokenPipeError):  # kb was killed.
        try:
            with interrupts.allowed():
                tree = WorkTree(root)
                plan = plan_of(check, tree)
                assert plan is not None
                job = Job(plan=standing_on(plan, earlier) if earlier else plan, **rest)
                run = runner.execute(tree, job, lambda done, total: pipe.send((done, total)))
            pipe.send(run)
        except KeyboardInterrupt:
            pipe.send(None)
