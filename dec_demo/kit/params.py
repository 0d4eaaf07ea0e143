"""The kinds of key. A default or a limit may be a function of the keys listed before it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from typing import Any, TypeVar

from dec_demo import checks
from dec_demo.inputs.vectors import (
    InputError,
    format_names,
    parse_matrix,
    parse_names,
    parse_number,
    parse_vector,
)
from dec_demo.kit.state import Note, Param, Values

T = TypeVar("T")
Limit = float | Callable[[Any], float]
Size = tuple[int, int] | str  # a range, or the key whose length it must share

LARGEST = 1e6
MOST_ACTIONS = 20


@lru_cache(maxsize=4096)  # Most numbers of a link are as they were, and writing floats is slow.
def number_text(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def _check_count(found: int, size: Size, values: Values, things: str) -> None:
    """Refuse a count outside `size`: a (least, most) pair, or the name of a key to match."""
    least, most = (len(values[size]),) * 2 if isinstance(size, str) else size
    if not least <= found <= most:
        wanted = f"{least}" if least == most else f"{least} to {most}"
        raise InputError(f"Expected {wanted} {things}, but found {found}.")


@dataclass(frozen=True)
class Choice(Param[str]):
    """A key that holds one of a list of `options`."""

    options: Sequence[str] | Callable[[Any], Sequence[str]]

    def allowed(self, values: Values) -> Sequence[str]:
        return self.options(values) if callable(self.options) else self.options

    def read(self, raw: Any, values: Values, note: Note) -> str:
        for option in self.allowed(values):
            if option.lower() == str(raw).strip().lower():
                return option
        raise InputError(f"Choose one of: {', '.join(self.allowed(values))}.")

    def refit(self, value: str, values: Values, note: Note) -> str:
        return value if value in self.allowed(values) else self.initial(values)


@dataclass(frozen=True)
class Flag(Param[bool]):
    """A key that is on or off."""

    def read(self, raw: Any, values: Values, note: Note) -> bool:
        text = str(raw).strip().lower()
        if text not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
            raise InputError("Use 1 for on or 0 for off.")
        return text in ("1", "true", "yes", "on")

    def write(self, value: bool) -> str:
        return "1" if value else "0"


@dataclass(frozen=True)
class Words(Param[str]):
    """A key that holds text of at most `longest` characters."""

    longest: int = 200

    def read(self, raw: Any, values: Values, note: Note) -> str:
        if not isinstance(raw, str):
            raise InputError("It must be text.")
        if len(raw) > self.longest:
            raise InputError(
                f"It has {len(raw):,} characters, and may have at most {self.longest:,}."
            )
        return raw.encode(errors="replace").decode().strip()  # A lone surrogate fits no link.


@dataclass(frozen=True)
class _Ranged(Param[T]):
    """Base of the keys whose numbers must lie from `low` to `high`."""

    low: Limit = -LARGEST
    high: Limit = LARGEST

    def limits(self, values: Values) -> tuple[float, float]:
        low, high = self.low, self.high
        return low(values) if callable(low) else low, high(values) if callable(high) else high

    def clip(self, value: float, values: Values) -> float:
        low, high = self.limits(values)
        return float(min(max(value, low), high))

    def number(
        self,
        raw: Any,
        values: Values,
        subject: str = "It",
        check: Callable[[str, Any, float, float], float] = checks.number,
    ) -> float:
        try:
            value = parse_number(raw) if isinstance(raw, str) else raw
            low, high = self.limits(values)
            if 0 < low < 1:
                checks.number(subject, value, 0, open_low=True)  # plainer than "at least 1e-09"
            return check(subject, value, low, high)
        except checks.GameError as error:
            raise InputError(str(error)) from None

    def row(self, raw: Any, values: Values) -> list[float]:
        if not isinstance(raw, list | tuple):
            raise InputError("It must be a list of numbers.")
        low, high = self.limits(values)
        if all(type(entry) is float and low <= entry <= high for entry in raw):
            return list(raw)
        return [self.number(entry, values, f"Entry {i + 1}") for i, entry in enumerate(raw)]


@dataclass(frozen=True)
class Number(_Ranged[float]):
    """A key that holds one number."""

    def read(self, raw: Any, values: Values, note: Note) -> float:
        return self.number(raw, values)

    def refit(self, value: float, values: Values, note: Note) -> float:
        if (clipped := self.clip(value, values)) != value:
            note(f"{self.key} no longer fitted, and was moved to {clipped:.4g}.")
        return clipped

    def write(self, value: float) -> str:
        return number_text(value)


@dataclass(frozen=True)
class Integer(_Ranged[int]):
    """A key that holds one whole number."""

    def read(self, raw: Any, values: Values, note: Note) -> int:
        return int(self.number(raw, values, check=checks.whole))

    def refit(self, value: int, values: Values, note: Note) -> int:
        return int(self.clip(value, values))


@dataclass(frozen=True)
class Vector(_Ranged[list[float]]):
    """A key that holds numbers: as many as the key `like` has, or any count within `sizes`."""

    like: str | None = None
    sizes: tuple[int, int] = (2, MOST_ACTIONS)

    def read(self, raw: Any, values: Values, note: Note) -> list[float]:
        size = len(values[self.like]) if self.like else None
        entries = self.row(parse_vector(raw, size) if isinstance(raw, str) else raw, values)
        _check_count(len(entries), self.like or self.sizes, values, "numbers")
        return entries

    def refit(self, value: list[float], values: Values, note: Note) -> list[float]:
        if self.like and len(value) != len(values[self.like]):
            fresh = self.initial(values)
            value = [*value, *fresh[len(value) :]][: len(fresh)]
        low, high = self.limits(values)
        if not value or low <= min(value) <= max(value) <= high:
            return list(map(float, value))
        note(f"Entries of {self.key} outside [{low:g}, {high:g}] were moved to its edge.")
        return [float(min(max(entry, low), high)) for entry in value]

    def write(self, value: list[float]) -> str:
        return ",".join(map(number_text, value))


@dataclass(frozen=True)
class Distribution(Vector):
    """A key that holds weights, which are normalised to sum to 1."""

    @property
    def _called(self) -> str:
        return self.key.upper() if len(self.key) == 1 else f"“{self.key}”"

    def read(self, raw: Any, values: Values, note: Note) -> list[float]:
        weights = super().read(raw, values, note)
        if min(weights) < 0:
            entry = weights.index(min(weights)) + 1
            raise InputError(f"Entry {entry} is negative, which a probability cannot be.")
        total = math.fsum(weights)
        if total == 0:
            raise InputError("The weights are all 0: give at least one some weight.")
        if abs(total - 1) > 1e-6:
            note(f"The weights of {self._called} summed to {total:.6g}: normalised to 1.")
        return weights if abs(total - 1) < 1e-12 else [weight / total for weight in weights]

    def refit(self, value: list[float], values: Values, note: Note) -> list[float]:
        size = len(values[self.like]) if self.like else len(value)
        if size > len(value):
            note(f"{self._called} is kept, with no weight yet on what was added.")
            return [*value, *[0.0] * (size - len(value))]
        if not any(value[size:]):
            return value[:size]
        if (total := math.fsum(value[:size])) == 0:
            note(f"All of {self._called} was on what was removed, so it starts afresh.")
            return self.initial(values)
        note(f"{self._called} had weight on what was removed; the rest was scaled up to 1.")
        return [weight / total for weight in value[:size]]


@dataclass(frozen=True)
class Bounds(_Ranged[list[float] | None]):
    """A key that holds the bounds on f: `low,high`, or `none`."""

    def read(self, raw: Any, values: Values, note: Note) -> list[float] | None:
        if isinstance(raw, str) and raw.strip().lower() in ("", "none", "null", "free"):
            return None
        ends = self.row(parse_vector(raw, 2) if isinstance(raw, str) else raw, values)
        if len(ends) != 2 or ends[0] >= ends[1]:
            raise InputError("Give a low end and a higher end, such as 0,1.")
        return ends

    def write(self, value: list[float] | None) -> str:
        return "none" if value is None else ",".join(map(number_text, value))


@dataclass(frozen=True)
class Matrix(_Ranged[list[list[float]]]):
    """Rows of numbers. When a size follows another key, new entries come from the default."""

    rows: Size = (1, MOST_ACTIONS)
    columns: Size = (1, MOST_ACTIONS)

    def read(self, raw: Any, values: Values, note: Note) -> list[list[float]]:
        table = parse_matrix(raw) if isinstance(raw, str) else raw
        if not isinstance(table, list | tuple):
            raise InputError("It must be rows of numbers.")
        _check_count(len(table), self.rows, values, "rows")
        rows = [self.row(row, values) for row in table]
        if len({len(row) for row in rows}) > 1:
            raise InputError("Every row must have the same length.")
        _check_count(len(rows[0]), self.columns, values, "numbers in each row")
        return rows

    def refit(self, value: list[list[float]], values: Values, note: Note) -> list[list[float]]:
        height = len(values[self.rows]) if isinstance(self.rows, str) else len(value)
        width = len(values[self.columns]) if isinstance(self.columns, str) else len(value[0])
        if (height, width) == (len(value), len(value[0])):
            return value
        fresh = self.initial(values)
        if height < len(value) or width < len(value[0]):
            note(f"The entries of {self.key} for what was removed are gone; the rest are kept.")
        kept = [*value, *fresh[len(value) :]][:height]
        return [
            [*row, *fresh[min(i, len(fresh) - 1)][len(row) :]][:width] for i, row in enumerate(kept)
        ]

    def write(self, value: list[list[float]]) -> str:
        return ";".join(",".join(map(number_text, row)) for row in value)


@dataclass(frozen=True)
class Names(Param[list[str]]):
    """A name for each action, parted by commas."""

    like: str

    def parsed(self, raw: Any) -> list[str]:
        if isinstance(raw, list | tuple) and all(isinstance(name, str) for name in raw):
            raw = format_names(list(raw))
        if not isinstance(raw, str):
            raise InputError("Names must be text.")
        return parse_names(raw)

    def read(self, raw: Any, values: Values, note: Note) -> list[str]:
        names = self.parsed(raw)
        _check_count(len(names), self.like, values, "names")
        return names

    def check_typed(self, value: list[str]) -> None:
        for i, name in enumerate(value):
            if name in value[:i]:
                raise InputError(f"Two actions are called “{name}”. Give each its own name.")

    def refit(self, value: list[str], values: Values, note: Note) -> list[str]:
        fresh = self.initial(values)
        spare = [*fresh[len(value) :], *map(str, islice(count(1), 2 * len(fresh)))]
        return [*value, *(name for name in spare if name not in value)][: len(fresh)]

    def write(self, value: list[str]) -> str:
        return format_names(value)
