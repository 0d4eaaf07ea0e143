"""Starts the `dec-demo` command itself, as a presenter does."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import shared_results

from benchmarks.harness import ROOT


@contextmanager
def started(*flags, sharing=True):
    """Its first process, its host and port, and the end of its presenter's link.

    With `sharing`, it takes part in the run's cache of simulations.
    """
    flags = [*flags, "--host=127.0.0.1", "--port=0", "--no-browser"]
    command = [sys.executable, "-m", "dec_demo", *flags]
    env = os.environ | (shared_results.environment() if sharing else {})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with psutil.Popen(command, cwd=ROOT, env=env, start_new_session=True, **pipes) as process:
        try:
            links = (re.search(r"once: http://([^/]+)/(\S*#\S+)", line) for line in process.stdout)
            yield process, *next(filter(None, links)).groups()
        finally:
            with suppress(psutil.NoSuchProcess):
                for each in [*process.children(recursive=True), process]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
