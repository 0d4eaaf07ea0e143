"""How a student answers: what is drawn, and how an answer is read and written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from dec_demo.inputs.errors import InputError
from dec_demo.kit.bindings import Frames, bound
from dec_demo.kit.charts import Drag, Mark, bars
from dec_demo.kit.controls import field, slider
from dec_demo.kit.nodes import Node, card, text
from dec_demo.kit.params import Distribution, Integer, Matrix, Number, Vector, number_text
from dec_demo.kit.state import Note, Param, Values
from dec_demo.kit.tones import Tone
from dec_demo.views.exercises.charts import LOSSES, bar_chart
from dec_demo.views.keys import letters
from dec_demo.views.panels.formulas import FormulaText, formula_field, shown_formula
from dec_demo.views.panels.graph import graph_editor
from dec_demo.views.panels.marks import chance_axis


@dataclass(frozen=True)
class Control:
    """How an answer is given: its kind, its starting value and the worked solution."""

    kind: Literal["mix", "losses", "dial", "number", "graph", "formula"]
    label: str
    tone: Tone
    start: Any
    solution: Any  # where the worked solution puts it
    stops: Sequence[float] = ()  # of a dial
    names: Sequence[str] = ()  # of the bars, if not letters
    beside: Sequence[Mark] = ()  # bars in the slots before the student's
    floor: float | None = None  # of a mix's axis, if that is logarithmic
    traits: Sequence[str] = ()  # that a formula may use

    def read(self, raw: Any, note: Note = lambda _: None) -> Any:
        """An answer from text or JSON data, or InputError."""
        return self._param.read(raw, Values(), note)

    @cached_property
    def _param(self) -> Param[Any]:
        if self.kind == "formula":
            return FormulaText(self.start, dials=False, traits=self.traits)
        if self.kind == "number":
            return Number(self.start)
        if self.kind == "dial":
            kind = Integer if isinstance(self.start, int) else Number
            return kind(self.start, self.stops[0], self.stops[-1])
        size = (len(self.start), len(self.start))
        if self.kind == "graph":
            return Matrix(self.start, 0, 1, size, size)
        if self.kind == "mix":
            return Distribution(self.start, sizes=size, key="answer")
        return Vector(self.start, 0, 1, sizes=size)

    def draw(self, key: str, answer: Any) -> Node:
        """The node that edits `key`, whose value is now `answer`."""
        if self.kind == "formula":
            return card(
                formula_field(key, dials=False),
                shown_formula(answer, self.traits),
                title="Your answer",
            )
        if self.kind == "graph":
            return graph_editor(letters(len(answer)), key=key)
        if self.kind == "number":
            entry = field(key, self.label, hint="Such as 0.25 or 1/4. Press Enter.")
            return card(entry, title="Your answer")
        if self.kind == "dial":
            frames = Frames(key, np.unique([*self.stops, answer]).astype(float))
            advice = text("Slide, or use the arrow keys.", "hint")
            return card(slider(frames, self.label, tone=self.tone), advice, title="Your answer")
        mix, others = self.kind == "mix", len(self.beside)
        yours = bars(
            bound(key),
            style="outline" if self.tone == "fhat" else "solid",
            slot=(others, others + 1),
            edit=Drag(key, "distribution" if mix else "value"),
            tone=self.tone,
            name=self.label,
            legend=others > 0,
        )
        hint = None if others else "Drag the bars, or use the arrow keys."
        hint = f"{hint} The scale is logarithmic." if self.floor else hint
        y = chance_axis(self.floor) if mix else LOSSES
        return bar_chart(self.label, self.names or len(answer), y, *self.beside, yours, hint=hint)


def dial(label: str, tone: Tone, stops: Sequence[float], best: float) -> Control:
    """A slider over `stops`, whose solution is the stop nearest to `best`."""
    nearest = min(stops, key=lambda stop: abs(stop - best))
    return Control("dial", label, tone, stops[0], nearest, stops)


def written(answer: Any) -> str:
    """An answer as the text that `Control.read` reads back."""
    if isinstance(answer, str):
        return answer
    if not isinstance(answer, list):
        return "" if answer is None else number_text(answer)
    return (";" if isinstance(answer[0], list) else ",").join(map(written, answer))


@dataclass(frozen=True)
class AnswerKey(Param[Any]):
    """Base of the keys that hold an answer. One that no longer fits its task starts afresh."""

    def refit(self, value: Any, values: Values, note: Note) -> Any:
        try:
            return self.read(value, values, note)
        except InputError:
            return self.initial(values)

    def write(self, value: Any) -> str:
        return written(value)
