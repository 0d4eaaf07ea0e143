"""Typed state: a class lists a section's keys, and an instance holds their values.

    class Price(State):
        gamma = Number(10.0, 0.1, 1000)

`state.gamma` is then a float, and `gamma` is the key in links, files and controls.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Generic, NoReturn, Self, TypeVar, overload

from dec_demo.inputs.errors import InputError

T = TypeVar("T")
Patch = Mapping[str, Any]  # new values by key; None restores a key's default
Note = Callable[[str], None]


class Values(dict[str, Any]):
    """Values by key. A default or a limit reads the keys listed before it as attributes."""

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(key) from None


@dataclass(frozen=True)
class Param(Generic[T]):
    """One key: how it is read from a link, a file or a control, and how it is written."""

    default: T | Callable[[Any], T]
    _: KW_ONLY
    pinned: bool = False  # written to the link even at its default
    about: str = ""  # what docs/links.md says that it takes, where its kind does not tell
    key: str = field(default="", compare=False)  # the name that it has in its State

    def __set_name__(self, owner: type, name: str) -> None:
        if self.key not in ("", name):
            raise TypeError(f"The key {self.key} cannot also be called {name}.")
        object.__setattr__(self, "key", name)

    @overload
    def __get__(self, state: None, owner: type) -> Self: ...
    @overload
    def __get__(self, state: object, owner: type) -> T: ...
    def __get__(self, state: object, owner: type) -> Any:
        return self  # An instance's own attributes hide it.

    def initial(self, values: Values) -> T:
        return self.default(values) if callable(self.default) else self.default

    def read(self, raw: Any, values: Values, note: Note) -> T:
        """Parse text or JSON data, or raise `InputError`. Any adjustment is passed to `note`."""
        raise NotImplementedError

    def edit(self, value: T, part: str, raw: Any, note: Note) -> T:
        """`value` with one part changed, as a control for "key.part" asks; or InputError."""
        raise InputError("This key has no parts.")

    def check_typed(self, value: T) -> None:
        """Raise `InputError` for a value that a link or file may hold, but not a typed edit."""

    def carried(self, old: Mapping[str, Any], values: Values) -> T:
        """The value to keep from the `old` scene, when other keys have changed to `values`."""
        value: T = old[self.key]
        return value

    def refit(self, value: T, values: Values, note: Note) -> T:
        """An old value, made legal after an earlier key has changed. It keeps what still fits."""
        return value

    def write(self, value: T) -> str:
        return str(value)


class State:
    """Subclass it, and list keys as attributes. A subclass's keys follow those it inherits."""

    params: ClassVar[Mapping[str, Param[Any]]] = {}

    def __init_subclass__(cls) -> None:
        members = (item for base in reversed(cls.__mro__) for item in vars(base).items())
        cls.params = {key: member for key, member in members if isinstance(member, Param)}

    def __init__(self, values: Mapping[str, Any]) -> None:
        vars(self).update({key: values[key] for key in self.params})

    def __setattr__(self, key: str, value: NoReturn) -> None:
        raise AttributeError("State is read-only: use `replace`.")

    def replace(self, **changes: Any) -> Self:
        """A copy with other values, which are not checked."""
        if unknown := changes.keys() - self.params.keys():
            raise TypeError(f"{type(self).__name__} has no key {', '.join(unknown)}.")
        return type(self)(vars(self) | changes)

    def without(self, *keys: str) -> Self:
        """A copy with None for `keys`, so that a `reused` builder does not depend on them."""
        return self.replace(**dict.fromkeys(keys))
