"""Streamlit serves the page and mounts one component. Edits travel by our own route."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from dec_demo.hosts.server.routes import routes
from dec_demo.hosts.streamlit.patches import with_our_additions, with_shortcut
from dec_demo.views import contents

_WEB = Path(__file__).parent / "web"
_LOADER = (_WEB / "loader.js").read_text(encoding="utf-8")

ROUTES = routes(_WEB, warm=True)
MIDDLEWARE = [Middleware(with_shortcut, ROUTES), Middleware(with_our_additions)]


def navigate(scripts: Path) -> None:
    """Run the page that the address names: its script in `scripts`, if it has one."""
    st.set_page_config(layout="wide")
    found = {script.stem: script for script in scripts.glob("*.py")}
    pages = [
        st.Page(found.get(slug, show), title=e.label, url_path=slug, default=slug == contents.FRONT)
        for slug, e in contents.ENTRIES.items()
    ]
    st.navigation(pages, position="hidden").run()


def show() -> None:
    """Mount the stage, which opens the page in the address and navigates from there."""
    st.components.v2.component("dec_stage", js=_LOADER, isolate_styles=False)(key="stage")
