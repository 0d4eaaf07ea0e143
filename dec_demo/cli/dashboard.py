"""`dec-demo` with no command."""

from collections.abc import Sequence
from typing import Any

from dec_demo.checks import GameError
from dec_demo.cli.arguments import Parser, parse_whole, python_files, typed
from dec_demo.inputs.errors import InputError

ABOUT = "The Decision-Estimation Coefficient. With no command, start the dashboard."


def declare(parser: Parser) -> None:
    """Add the dashboard's options."""
    add = parser.add_argument
    add("--port", type=typed(_port), metavar="N", help="default: the first free one from 8501")
    add("--host", metavar="ADDRESS", help="where to listen (default: this machine only)")
    add("--classroom", action="store_true", help="serve the room, with a QR code to join by")
    about = "processes that answer (default: 1, or with --classroom one for each core, up to 8)"
    add("--workers", type=typed(_workers), metavar="N", help=about)
    add("--no-browser", action="store_false", dest="browser", help="do not open a browser")
    add("--talk", metavar="FILE", help="open this talk")
    about = "run this Python file, and offer its algorithms in every race (may be repeated)"
    add("--algorithm", action="append", metavar="FILE.py", help=about)
    add("--dev", action="store_true", help="reload the code when it changes, and show tracebacks")


def run(algorithm: Sequence[str] = (), **options: Any) -> None:
    """Register the algorithms in the user's files, and serve until interrupted."""
    from dec_demo.serve import serve

    if algorithm:
        from dec_demo.algorithms.registry import register_files

        try:
            register_files(python_files(algorithm))
        except GameError as error:
            raise InputError(str(error)) from None
    serve(**options)


def _workers(text: str) -> int:
    """Return the number of processes that `text` spells."""
    if not 1 <= (count := parse_whole(text)) <= 64:
        raise InputError("There can be from 1 to 64 workers.")
    return count


def _port(text: str) -> int:
    """Return the port that `text` spells."""
    if not 0 <= (port := parse_whole(text)) <= 65535:
        raise InputError("A port is a number from 0 to 65535.")
    return port
