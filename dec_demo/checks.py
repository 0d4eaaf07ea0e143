"""Turn untrusted values into numbers and arrays, or refuse them with a message that says why.

`numbers` is the one range checker. `number` and `whole` are its forms for a single value.
"""

import math
from collections.abc import Collection, Mapping, Sequence, Sized
from decimal import Decimal
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Array",
    "GameError",
    "batch_shape",
    "describe",
    "number",
    "numbers",
    "one_of",
    "table",
    "whole",
]

Array = NDArray[np.float64]

_MAX_AXES = 32
_SHORT = 1000  # entries, up to which `argmin` takes a third of the time of `min`


class GameError(ValueError):
    """Input that cannot be used. `key` names the part at fault, as the message does."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(key, message)
        self.key = key

    def __str__(self) -> str:
        return str(self.args[1])


def describe(value: object) -> str:
    """Return a short, one-line description of any `value`, for use in an error message."""
    if isinstance(value, str):
        return repr(value[:40] + "…" * (len(value) > 40))
    if value is None or isinstance(value, bool | np.bool_ | float):
        return str(value)
    if isinstance(value, int) and abs(value) < 10**30:
        return f"{value:,}"
    return (
        "a list" if isinstance(value, list | tuple) else f"a value of type {type(value).__name__}"
    )


def numbers(
    subject: str,
    value: object,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    open_low: bool = False,
    open_high: bool = False,
    integers: bool = False,
    booleans: bool = False,
    finite: bool = True,
) -> Array:
    """Check a number or any array-like, and return it as floats of the same shape.

    The result may share `value`'s memory.

    Args:
        subject: What the message calls the value, and the `key` of the `GameError`.
        value: Any shape. Text, ragged rows and masked entries are refused.
        low, high: The least and the greatest that an entry may be.
        open_low, open_high: Whether that end itself is refused.
        integers: Whether every entry must be a whole number.
        booleans: Whether True and False count as 1 and 0.
        finite: If false, NaN and ±∞ pass too, and no range is checked.

    >>> numbers("chances", [0.7, 30], 0, 1)
    Traceback (most recent call last):
    dec_demo.checks.GameError: chances must lie between 0 and 1, but holds 30.
    """
    values = _floats(subject, value, booleans)
    if not finite or not values.size:
        return values
    # Simulators come here every round, so the usual case is settled in two passes, or none.
    least, most = extremes(values)
    if low < least and most < high and not integers:
        return values

    def inside(x: Any) -> Any:
        above = x > low if open_low or low == -math.inf else x >= low
        return above & (x < high if open_high or high == math.inf else x <= high)

    if inside(least) and inside(most) and not (integers and (values % 1).any()):
        return values
    bad = values[~inside(values) | (integers & (values != np.floor(values)))].flat[0]
    words = _range_words(low, high, open_low, open_high, integers, values.ndim > 0)
    raise _refusal(subject, words if np.isfinite(bad) else "be finite", _show(bad), values.ndim > 0)


def number(
    subject: str,
    value: object,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    open_low: bool = False,
    open_high: bool = False,
) -> float:
    """Check that `value` is one finite number from `low` to `high`, and return it as a float.

    `subject`, `open_low` and `open_high` are as in `numbers`.
    """
    if isinstance(value, float) or (type(value) is int and abs(value) < 2**53):
        at_an_end = (value == low and not open_low) or (value == high and not open_high)
        if low < value < high or (at_an_end and math.isfinite(value)):
            return float(value)
    value = _scalar(subject, value, "be a number")
    return float(numbers(subject, value, low, high, open_low=open_low, open_high=open_high))


def whole(subject: str, value: object, low: float = -math.inf, high: float = math.inf) -> int:
    """Check that `value` is one whole number from `low` to `high`, and return it as an int.

    `subject` is what the error message calls it.
    """
    if type(value) is int and low <= value <= high:
        return value
    words = _range_words(low, high, False, False, integers=True, many=False)
    given = _scalar(subject, value, words)
    # Floats cannot tell the ends of a range as wide as a seed's from their neighbours.
    if isinstance(given, int | np.integer):
        if not low <= int(given) <= high:
            raise _refusal(subject, words, describe(int(given)), many=False)
        return int(given)
    return int(numbers(subject, given, low, high, integers=True))


def one_of(subject: str, value: object, choices: Collection[str]) -> str:
    """Return `value` if it is among the `choices`, or raise an error that names the `subject`."""
    if not isinstance(value, str) or value not in choices:
        raise _refusal(subject, f"be one of {', '.join(choices)}", describe(value), many=False)
    return str(value)


def table(
    subject: str,
    value: object,
    limits: tuple[int, ...],
    low: float = -math.inf,
    high: float = math.inf,
    *,
    booleans: bool = False,
) -> Array:
    """Check a list, or a list of rows, and return it as a read-only array.

    `limits` gives the greatest length of each axis. Lengths are checked first, so that a huge
    `value` is refused quickly. `subject`, `low`, `high` and `booleans` are as in `numbers`.
    """
    form = "a list of " + "rows of " * (len(limits) - 1) + "numbers"
    _count(subject, value, limits, form)
    result = numbers(subject, value, low, high, booleans=booleans).copy()
    if result.ndim != len(limits):
        raise GameError(subject, f"{subject} must be {form}, but is nested more deeply.")
    result.flags.writeable = False
    return result


def batch_shape(shapes: Mapping[str, tuple[int, ...]]) -> tuple[int, ...]:
    """Return the shape to which the `shapes` broadcast, or name the first that does not fit."""
    common: tuple[int, ...] = ()
    for key, shape in shapes.items():
        try:
            if shape and shape != common:
                common = np.broadcast_shapes(common, shape) if common else shape
        except ValueError:
            message = f"The batch axes of {key}, {shape}, do not fit the rest, {common}."
            raise GameError(key, message) from None
    return common


def _count(subject: str, value: object, limits: tuple[int, ...], form: str) -> None:
    """Refuse a value whose nesting or lengths do not fit `limits`, without converting it."""
    shape = getattr(value, "shape", None)
    if shape is None and hasattr(value, "__array__"):
        shape = np.shape(np.asarray(value))
    if shape is None and _is_list(type(value)):
        assert isinstance(value, Sequence)
        shape = (len(value),)
        if len(limits) > 1 and 1 <= len(value) <= limits[0]:
            for row in value:
                _count(subject, row, limits[1:], form)
            return
    if not shape or (0 < shape[0] <= limits[0] and len(shape) < len(limits)):
        found = "a number" if shape else describe(value)
        raise GameError(subject, f"{subject} must be {form}, but has {found} in place of a list.")
    for axis, (length, most) in enumerate(zip(shape, limits, strict=False), 1):
        if not 1 <= length <= most:
            unit = "rows" if axis < len(limits) else "numbers" + " in a row" * ("rows" in form)
            raise GameError(subject, f"{subject} must have 1 to {most:,} {unit}, not {length:,}.")


def extremes(values: Array) -> tuple[float, float]:
    """The least and the greatest entry, or NaN for both if there is one."""
    if values.size > _SHORT:
        return values.min(), values.max()
    return values.item(values.argmin()), values.item(values.argmax())


def _is_number(kind: type, booleans: bool = False) -> bool:
    """Whether the type is a real number. Booleans count only if `booleans` is set."""
    if kind is float or kind is list:  # The abstract classes are slow to ask.
        return kind is float
    return booleans if issubclass(kind, bool | np.bool_) else issubclass(kind, Real | Decimal)


def _is_list(kind: type) -> bool:
    """Whether the type is a sequence other than text or bytes."""
    return kind is list or (issubclass(kind, Sequence) and not issubclass(kind, str | bytes))


def _scalar(subject: str, value: object, words: str) -> Any:
    """Return `value` if it is a single number, or refuse it: `subject` must `words`."""
    if type(value) is np.ndarray and value.ndim == 0:
        value = value.item()
    if not _is_number(type(value)):
        raise _refusal(subject, words, describe(value), many=False)
    return value


def _floats(subject: str, value: object, booleans: bool) -> Array:
    """Convert `value` to a float array, refusing entries that are not numbers and ragged rows."""
    if type(value) is np.ndarray and value.dtype == np.float64:
        return value
    if isinstance(value, float) or (type(value) is list and set(map(type, value)) == {float}):
        return np.array(value)
    _check_entries(subject, value, booleans, 0)
    try:
        with np.errstate(over="ignore"):
            return np.asarray(value, dtype=np.float64)
    except OverflowError:
        raise GameError(subject, f"{subject} holds a number that is too large.") from None
    except ValueError:
        raise GameError(subject, f"The rows of {subject} must all have the same length.") from None


def _check_entries(subject: str, value: Any, booleans: bool, depth: int) -> None:
    """Refuse what NumPy would silently turn into numbers: text, None, booleans, masked entries."""
    if _is_number(type(value), booleans):
        return
    if depth > _MAX_AXES:
        raise GameError(subject, f"{subject} is nested too deeply.")
    if hasattr(value, "__array__") and not isinstance(value, np.generic):
        if type(value) is not np.ndarray and np.ma.is_masked(value):
            raise GameError(subject, f"{subject} has masked entries: fill them or leave them out.")
        entries = np.asarray(value)
        if entries.dtype.kind in "iuf" + "b" * booleans:
            return
        value = list(entries.flat)
    elif not _is_list(type(value)):
        many = depth > 0 or (isinstance(value, Sized) and not isinstance(value, str))
        words = "hold only numbers" if many else "be a number or a list of numbers"
        raise _refusal(subject, words, describe(value), many=False)
    kinds = set(map(type, value))
    if kinds == {list}:  # A table of plain numbers is passed with no call for each row.
        kinds = set(map(type, chain.from_iterable(value)))
    if not all(_is_number(kind, booleans) for kind in kinds):
        for entry in value:
            _check_entries(subject, entry, booleans, depth + 1)


def _show(x: float) -> str:
    """Format a number for an error message."""
    text = f"{x:,}" if isinstance(x, int) else f"{x:,.12g}"
    return text.replace("e+", "e").replace("nan", "NaN").replace("inf", "infinity")


def _range_words(
    low: float, high: float, open_low: bool, open_high: bool, integers: bool, many: bool
) -> str:
    """Describe a range as the end of a sentence, such as "lie between 0 and 1"."""
    kind = ("hold whole numbers" if many else "be a whole number") if integers else "be"
    if math.isfinite(low) and math.isfinite(high) and open_low == open_high:
        if integers and not open_low:
            return f"{kind} from {_show(low)} to {_show(high)}"
        verb = kind if integers else "lie"
        return f"{verb} {'strictly ' * open_low}between {_show(low)} and {_show(high)}"
    ends = ("above" if open_low else "at least", low), ("below" if open_high else "at most", high)
    limits = " and ".join(f"{words} {_show(end)}" for words, end in ends if math.isfinite(end))
    return f"{kind}{',' * (integers and bool(limits))} {limits}".strip()


def _refusal(subject: str, words: str, found: str, many: bool) -> GameError:
    """Build the error "`subject` must `words`, not `found`"."""
    return GameError(subject, f"{subject} must {words}, {'but holds' if many else 'not'} {found}.")
