"""The smallest host: our routes and one HTML page. The browser tests and `--dev` run on it."""

import os

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from dec_demo.hosts import assets
from dec_demo.hosts.server import lifetime
from dec_demo.hosts.server.routes import routes


def create(dev: bool = False) -> Starlette:
    """With `dev`, a page reloads itself when a file of the package changes."""

    async def page(request: Request) -> Response:
        folder = "dec-assets" if dev else assets.folder()
        watch = '<script type="module" src="dec-assets/host/reload.js"></script>' if dev else ""
        head = assets.head("host/bare.js", "host/document.css", base=folder) + watch
        return HTMLResponse(assets.document("The DEC", head))

    async def version(request: Request) -> Response:
        changed = max(p.stat().st_mtime_ns for paths in assets.sources().values() for p in paths)
        return PlainTextResponse(f"{os.getpid()} {changed}")

    watching = [Route("/dec-version", version)] if dev else []
    pages = [Route("/", page), Route("/{slug}", page)]
    return Starlette(routes=[*routes(dev=dev), *watching, *pages], lifespan=lifetime.lifespan)


def create_for_development() -> Starlette:
    """The app for `--dev`, as a factory that uvicorn can reload."""
    return create(dev=True)


def run(host: str, port: int, dev: bool = False) -> None:
    """Serves until interrupted. With `dev`, a change to the Python restarts the server."""
    import uvicorn

    uvicorn.run(
        f"{__name__}:{'create_for_development' if dev else 'create'}",
        factory=True,
        host=host,
        port=port,
        log_level="warning",
        reload=dev,
        reload_dirs=[str(assets.PACKAGE)] if dev else None,
    )
