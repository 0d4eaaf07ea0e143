"""The browser's files, by the names that a host serves them under."""

import zlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
KIT = PACKAGE / "kit" / "web"
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_FIRST_STYLES = ("theme", "layout", "controls", "chart")


def sources(*host_folders: Path) -> dict[str, list[Path]]:
    """The files behind each name. Those of `host_folders` are under host/.

    The style sheets are joined as one, so a new one needs no entry here.
    """
    found = {
        p.relative_to(KIT).as_posix(): [p] for p in sorted(KIT.rglob("*")) if p.suffix in TYPES
    }
    sheets = {name: found.pop(name)[0] for name in list(found) if name.startswith("style/")}
    first = [sheets.pop(f"style/{name}.css") for name in _FIRST_STYLES]
    found["style/all.css"] = [*first, *sheets.values()]
    for folder in (PACKAGE / "hosts" / "web", *host_folders):
        found |= {f"host/{p.name}": [p] for p in sorted(folder.iterdir()) if p.suffix in TYPES}
    plotly = find_spec("plotly")
    assert plotly and plotly.origin
    return found | {"plotly.js": [Path(plotly.origin).parent / "package_data" / "plotly.min.js"]}


def read(paths: list[Path]) -> bytes:
    """The files' contents, joined."""
    return b"".join(path.read_bytes() for path in paths)


@cache
def folder() -> str:
    """Where a server offers the files. It changes when they do, so browsers may keep them."""
    hosts = sorted(PACKAGE.glob("hosts/*/web/*"))
    every = [*(path for paths in sources().values() for path in paths), *hosts]
    return f"dec-assets-{zlib.crc32(read([path for path in every if path.is_file()])):08x}"


def head(entry: str, *styles: str, base: str) -> str:
    """The tags that load our styles and the host's module `entry`, with what it imports."""
    modules = [name for name in sources() if name.endswith(".js") and name != "plotly.js"]
    return "".join(
        [
            *(f'<link rel="stylesheet" href="{base}/{s}">' for s in ("style/all.css", *styles)),
            f'<link rel="icon" type="image/svg+xml" href="{base}/icon.svg">',
            f'<script type="module" src="{base}/{entry}" async></script>',
            *(f'<link rel="modulepreload" href="{base}/{name}">' for name in modules),
        ]
    )


def document(title: str, head: str, body: str = "") -> str:
    """A whole page, from HTML fragments."""
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title>{head}</head><body><main>{body}</main></body></html>"
    )
