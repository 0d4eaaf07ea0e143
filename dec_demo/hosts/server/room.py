"""The room's one question and its answers, in memory only. views/room.py draws them."""

import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

MOST_ANSWERS = 500
_NEXT = {"close": ("open", "closed"), "reveal": ("closed", "revealed")}


class Refused(Exception):
    """Its message is for whoever asked."""


@dataclass
class _Question:
    """A question to the room, its phase and its answers so far."""

    address: str  # of the page that shows it
    reveal: str  # more of that address, which nobody gets before the reveal
    options: list[str]  # of a bet
    size: int  # or else, of a P
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    phase: str = "open"
    answers: dict[str, Any] = field(default_factory=dict)  # by browser, in order of first arrival

    def checked(self, answer: object) -> Any:
        """An option's number, or a P: so nothing that a student typed is ever kept."""
        if self.options and answer in self.options:
            return [self.options.index(answer)]
        is_p = (
            isinstance(answer, list)
            and len(answer) == self.size > 0
            and all(type(share) in (int, float) and 0 <= share <= 1 for share in answer)
            and math.isclose(sum(answer), 1, abs_tol=1e-6)
        )
        if not is_p:
            raise Refused("That is no answer to this question.")
        return answer


class Room:
    """Who presents, and the question that they have put. It has no lock of its own."""

    def __init__(self) -> None:
        self._ticket: str | None = None
        self._key: str | None = None
        self._question: _Question | None = None
        self.exists = False  # whether there is a classroom to put questions to

    @property
    def is_presenter(self) -> Callable[[object], bool]:
        """Tells whether a key is the presenter's. It can be sent to another process."""
        return partial(_matches, secret=self._key)

    def begin(self, classroom: bool = True) -> str:
        """A ticket that one browser can exchange for the presenter's key, once.

        So an address bar or a terminal that reaches the projector gives nothing away. Without a
        `classroom`, there is a presenter, who gets the talk's notes, but no questions.
        """
        self._ticket, self._key = secrets.token_urlsafe(12), secrets.token_urlsafe(24)
        self.exists = classroom
        return self._ticket

    def handle(self, request: dict[str, Any]) -> dict[str, Any]:
        """Does a request's `action`, if it has one, and tells that visitor how things stand."""
        action, browser = request.get("action"), str(request.get("browser"))[:64]
        if action == "claim":
            if not _matches(request.get("ticket"), self._ticket):
                raise Refused("That presenter's link has been used. Restart for a new one.")
            self._ticket = None
            return {"key": self._key}
        presenter = self.is_presenter(request.get("key"))
        if action == "answer":
            self._answer(browser, request.get("id"), request.get("answer"))
        elif action is not None:
            if not presenter:
                raise Refused("Only the presenter can do that.")
            self._direct(str(action), request)
        return {"presenter": presenter, "question": self._shown(browser, presenter)}

    def _answer(self, browser: str, asked: object, answer: object) -> None:
        question = self._question
        if question is None or question.id != asked or question.phase != "open":
            raise Refused("That question has closed.")
        if browser not in question.answers and len(question.answers) >= MOST_ANSWERS:
            raise Refused(f"The room is full: it takes {MOST_ANSWERS} answers.")
        question.answers[browser] = question.checked(answer)

    def _direct(self, action: str, request: dict[str, Any]) -> None:
        if action == "open":
            try:
                self._question = _Question(**request["question"])
            except (KeyError, TypeError):
                raise Refused("That is no question.") from None
        elif action == "end":
            self._question = None
        elif action in _NEXT and self._question and self._question.phase == _NEXT[action][0]:
            self._question.phase = _NEXT[action][1]

    def _shown(self, browser: str, presenter: bool) -> dict[str, Any] | None:
        if (question := self._question) is None:
            return None
        answers, revealed = question.answers, question.phase == "revealed"
        shown: dict[str, Any] = {"id": question.id, "phase": question.phase}
        shown["address"] = question.address + question.reveal * revealed
        if presenter:
            closed = question.phase != "open"
            return shown | {"count": len(answers), "answers": [*answers.values()] * closed}
        if browser not in answers:
            return shown
        own = question.options[answers[browser][0]] if question.options else answers[browser]
        return shown | {"number": list(answers).index(browser) + 1, "answer": own}


def _matches(given: object, secret: str | None) -> bool:
    """Whether `given` is the secret, compared in constant time."""
    plain = isinstance(given, str) and given.isascii()
    return plain and secret is not None and secrets.compare_digest(str(given), secret)


ROOM = Room()
