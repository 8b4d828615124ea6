"""Reviewing a formalization step by step, up to a sign-off or a rejection.

A verdict is recorded only if every step has an answer to what it says now. The rules on who may give it are
those of `kb.app.review`.
"""

from dataclasses import dataclass
from pathlib import Path

from kb.app import review
from kb.app.steps import Step, steps_of
from kb.errors import Refusal
from kb.model.records import Verdict
from kb.store.answers import Answer, Answers
from kb.store.tree import WorkTree

GATE = "G1"
_REMOVED = "no longer there"


class EditedMeanwhile(Refusal):
    """The walk shows an old reading. Begin a new one, which asks for what was edited."""


@dataclass(frozen=True)
class Walk:
    """One reading of a formalization, and one reviewer's answers."""

    reading: review.Reviewing
    steps: list[Step]
    store: Answers
    answers: dict[str, Answer]

    def is_answered(self, step: Step) -> bool:
        return step.key in self.answers and step.says_the_same(self.answers[step.key].seen)

    @property
    def unanswered(self) -> list[Step]:
        return [step for step in self.steps if not self.is_answered(step)]

    @property
    def commented(self) -> list[Step]:
        return [step for step in self.steps if self.is_answered(step) and self.answers[step.key].comment]

    def answer(self, step: Step, comment: str = "") -> None:
        """Without a comment, the step is accepted. The answer is on disk when this returns."""
        answer = Answer(key=step.key, name=step.name, seen=step.content, comment=comment)
        if step.role == _REMOVED and not comment:
            self.store.forget(step.key)
        else:
            self.store.save(answer)
        self.answers[step.key] = answer

    def note(self, remark: str = "") -> str:
        """The comments on one line, as `gate` and `status` print a note."""
        comments = [f"{step.name}: {self.answers[step.key].comment}" for step in self.commented]
        return " ".join(" | ".join([remark, *comments] if remark else comments).split())

    def conclude(self, verdict: Verdict) -> review.Reviewing:
        """A new reading, ready to be recorded. Raises EditedMeanwhile unless it is what the walk showed."""
        if left := self.unanswered:
            raise Refusal(f"{left[0].name} has no answer yet")
        then = self.reading
        now = review.begin(WorkTree(then.tree.root), GATE, then.state.card, "rejected")
        if verdict == "signed" and _shown(now) == _shown(then):
            now = review.begin(WorkTree(then.tree.root), GATE, then.state.card, verdict)
        if _shown(now) != _shown(then):
            raise EditedMeanwhile("something that the review covers was edited meanwhile")
        return now


def begin(root: Path, card: str, *, restart: bool = False) -> Walk:
    """Raises Refusal at once if git's user may not review the card."""
    # Whoever may review a card may reject it, so a false quote doesn't stop the walk.
    reading = review.begin(WorkTree(root), GATE, card, "rejected")
    store = Answers(reading.tree, reading.reviewer.id, card)
    if restart:
        for key in store.load():
            store.forget(key)
    steps, answers = steps_of(reading.library, card), store.load()
    gone = sorted(answers.keys() - {step.key for step in steps})
    steps += [Step(key, answers[key].name, _REMOVED, {}) for key in gone]
    return Walk(reading, steps, store, answers)


def _shown(reading: review.Reviewing) -> tuple[object, ...]:
    state = reading.state
    binding = reading.library.binder.binding(state.card)
    rejections = [entry.digest for entry in state.rejections]
    return binding.cards, binding.files, binding.macros, state.gate, rejections, reading.reviewer.id
