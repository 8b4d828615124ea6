"""A method's own figure, in the site's language and with the thresholds that its run was held to."""

from typing import NamedTuple

from markupsafe import Markup

from kb.model.records import Figure, Mark, Run
from kb.site.charts import chart
from kb.site.data.conditions import Telling
from kb.site.data.language import Language
from kb.site.data.runs import recorded_basis
from kb.site.numerals import EXACT, number

_SIGNS = {"min": "≥", "above": ">", "max": "≤", "below": "<", "equals": "="}


class Chart(NamedTuple):
    title: str
    basis: str
    drawing: Markup


def chart_of(language: Language, run: Run, telling: Telling) -> Chart | None:
    if run.figure is None:
        return None
    figure = run.figure if language.code == "en" else _translated(run.figure, language)
    figure = figure.model_copy(update={"marks": [*figure.marks, *_thresholds(figure, language, telling)]})
    drawing = chart(figure)
    return Chart(figure.title, recorded_basis(run), drawing) if drawing else None


def _thresholds(figure: Figure, language: Language, telling: Telling) -> list[Mark]:
    """A method can't draw those of `expect`. A figure that was only reproduced needs no line."""
    drawn, marks = {(mark.axis, mark.at) for mark in figure.marks}, []
    for condition in telling.conditions:
        name = telling.quantities.name(condition)
        if (axis := figure.axes.get(name)) is None:
            continue
        for field, sign in _SIGNS.items():
            at = getattr(condition.bound, field)
            is_reproduced = field == "equals" and condition.outcome == "meets"
            if isinstance(at, float) and (axis, at) not in drawn and not is_reproduced:
                drawn.add((axis, at))
                label = language.words["mark.required"].format(f"{name} {sign}\u00a0{number(at, EXACT)}")
                marks.append(Mark(axis=axis, at=at, label=label))
    return marks


def _translated(figure: Figure, language: Language) -> Figure:
    text = language.phrases.text
    return figure.model_copy(
        update={
            **{name: text(getattr(figure, name)) for name in ("title", "x_label", "y_label")},
            "series": [each.model_copy(update={"name": text(each.name)}) for each in figure.series],
            "marks": [each.model_copy(update={"label": text(each.label)}) for each in figure.marks],
        }
    )
