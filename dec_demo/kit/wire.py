"""A screen as the JSON text that the browser reads (web/core/bind.js)."""

import json
import math
from binascii import b2a_base64
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from hashlib import blake2s
from json.encoder import encode_basestring_ascii as _string
from typing import Any, NamedTuple

import numpy as np

from dec_demo.kit.bindings import Binding, Frames
from dec_demo.kit.charts import Axis, for_rewards
from dec_demo.kit.markup import Text, parse, spans_in
from dec_demo.kit.nodes import Part
from dec_demo.kit.notation import OURS, Either, Notation, Phrase, reworded
from dec_demo.kit.tex import MarkupError

_LISTED = 8  # longer arrays travel as bytes, which is many times quicker than as text
_EXACT = 4096  # longer still, in single precision: seven digits, of which four are shown


class _Template(NamedTuple):
    """A piece of markup, parsed and written as JSON."""

    name: str  # the same in every screen, so that the browser can tell what has not changed
    json: str
    terms: frozenset[str]  # of the glossary


def encode(
    screen: Mapping[str, Any], glossary: Mapping[str, str], notation: Notation = OURS
) -> str:
    """Adds `grids`, each slider's stops, and `templates`, each piece of markup parsed once."""
    writer = _Writer(notation)
    body = writer.mapping(screen)
    used = {term for template in writer.templates.values() for term in template.terms}
    meanings = writer.mapping({term: Text(glossary[term]) for term in used & glossary.keys()})
    grids = ",".join([f"{_string(key)}:{_grid(grid)}" for key, grid in writer.grids.items()])
    parsed = ",".join([f'"{name}":{template.json}' for name, template in writer.templates.items()])
    return f'{body[:-1]},"glossary":{meanings},"grids":{{{grids}}},"templates":{{{parsed}}}}}'


def plain(data: Mapping[str, Any]) -> str:
    """`data`, which holds no markup and no slider, as JSON."""
    return _Writer(OURS).mapping(data)


class _Writer(dict[type, Callable[[Any], str]]):
    """By type, the function that writes a value as JSON. It collects the grids and templates.

    A screen has thousands of parts, so each costs one look-up and one call.
    """

    def __init__(self, notation: Notation) -> None:
        super().__init__(_LEAVES)
        self.notation = notation
        self.grids: dict[str, bytes] = {}
        self.templates: dict[str, _Template] = {}

    def __missing__(self, kind: type) -> Callable[[Any], str]:
        write: Callable[[Any], str] = getattr(self, _method(kind))
        self[kind] = write
        return write

    def listed(self, values: Iterable[Any]) -> str:
        return f"[{','.join([self[type(item)](item) for item in values])}]"

    def fields(self, named: Mapping[str, Any]) -> str:
        """The inside of an object whose keys are our own, and need no escapes."""
        return ",".join(
            [f'"{key}":{self[type(item)](item)}' for key, item in named.items() if item is not None]
        )

    def mapping(self, value: Mapping[Any, Any]) -> str:
        pairs = [
            f"{_string(str(key))}:{self[type(item)](item)}"
            for key, item in value.items()
            if item is not None
        ]
        return f"{{{','.join(pairs)}}}"

    def part(self, part: Part) -> str:
        if part.written is None:
            return f"{{{self.fields(part.props)}}}"
        if self.notation not in part.written:
            # The grids and templates of this part are collected apart, to be kept with it.
            others, self.grids, self.templates = (self.grids, self.templates), {}, {}
            inside = self.fields(part.props)
            part.written[self.notation] = f"{{{inside}}}", self.grids, self.templates
            self.grids, self.templates = others
        written, grids, templates = part.written[self.notation]
        self.grids |= grids
        self.templates |= templates
        return str(written)

    def text(self, text: Text) -> str:
        template = _template(text.template, tuple(text.values), self.notation)
        self.templates[template.name] = template
        values = self.listed(text.values.values()) if text.values else "[]"
        return f'{{"$":"text","template":"{template.name}","values":{values}}}'

    def phrase(self, words: Phrase) -> str:
        return _string(reworded(words, self.notation))

    def binding(self, binding: Binding) -> str:
        return f'{{"$":"{binding.kind}",{self.fields(binding.parts)}}}'

    def frames(self, frames: Frames) -> str:
        if frames.key not in self.grids:
            self.grids[frames.key] = frames.grid.astype(float).tobytes()
        return _string(frames.key)

    def either(self, forms: Either) -> str:
        value = forms.under(self.notation)
        return self[type(value)](value)

    def axis(self, axis: Axis) -> str:
        return self.record(for_rewards(axis) if self.notation.rewards else axis)

    def record(self, value: object) -> str:
        return f"{{{self.fields(vars(value))}}}"

    def numpy(self, array: np.ndarray[Any, Any] | np.generic) -> str:
        if array.size <= _LISTED or array.dtype.kind not in "fiu":
            listed = array.tolist()
            # Python writes finite floats as JSON does. Each other float has an "n" in its name.
            if array.dtype.kind == "f" and "n" not in (written := repr(listed)):
                return written
            return self[type(listed)](listed)
        if array.size <= _EXACT:
            packed = array.astype("<f8", copy=False)
        else:
            with np.errstate(over="ignore"):
                packed = array.astype("<f4")
        data = b2a_base64(packed.tobytes(), newline=False).decode()
        shape, width = list(array.shape), packed.itemsize
        return f'{{"$":"array","shape":{shape},"width":{width},"bytes":"{data}"}}'

    def subclassed(self, value: str | int | float) -> str:
        return _number(value) if isinstance(value, float) else json.dumps(value)


def _number(value: float) -> str:
    """A float as JSON, which has no ∞ or NaN of its own."""
    written = float.__repr__(value)
    return written if math.isfinite(value) else f'{{"$":"number","text":"{written}"}}'


_LEAVES: dict[type, Callable[[Any], str]] = {
    str: _string,
    int: repr,
    float: _number,
    np.float64: _number,
    bool: {True: "true", False: "false"}.__getitem__,
    type(None): {None: "null"}.__getitem__,
}
_METHODS: dict[Any, str] = {
    (list, tuple, range): "listed",
    Text: "text",
    Phrase: "phrase",
    Part: "part",
    Binding: "binding",
    (np.ndarray, np.generic): "numpy",
    (str, int, float): "subclassed",
    Frames: "frames",
    Mapping: "mapping",
    Either: "either",
    Axis: "axis",
    object: "record",
}


@cache
def _method(kind: type) -> str:
    """The name of the method of `_Writer` for values of this type."""
    return next(name for kinds, name in _METHODS.items() if issubclass(kind, kinds))


@lru_cache(maxsize=64)
def _grid(stops: bytes) -> str:
    """A slider's stops as JSON. Few grids are in use, and writing floats is slow."""
    return _json(np.frombuffer(stops).tolist())


def _json(value: Any) -> str:
    """`value` as compact JSON."""
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


@lru_cache(maxsize=4096)
def _template(source: str, slots: tuple[str, ...], notation: Notation) -> _Template:
    """Parses markup in `notation`. Faulty markup becomes its own error message."""
    try:
        source = reworded(source, notation)
        spans = parse(source, frozenset(slots))
    except MarkupError as error:
        spans = [{"kind": "tone", "tone": "bad", "children": [f"{source} ({error})"]}]
    terms = frozenset(span["term"] for span in spans_in(spans) if span["kind"] == "term")
    written = _json({"source": source, "slots": slots, "spans": _lean(spans)})
    return _Template(blake2s(written.encode(), digest_size=6).hexdigest(), written, terms)


def _lean(span: Any) -> Any:
    """`span` without its empty fields."""
    if isinstance(span, dict):
        return {key: _lean(part) for key, part in span.items() if part}
    return [_lean(part) for part in span] if isinstance(span, list) else span
