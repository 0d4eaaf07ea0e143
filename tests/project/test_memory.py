"""A server's processes give freed memory back."""

import platform
import subprocess
import sys

import pytest

from benchmarks.harness import ROOT

# Every hundredth block stays, so that freeing the others leaves holes and no free end.
FRAGMENTED = """
import time, psutil
from dec_demo.hosts.server import memory

def megabytes():
    return psutil.Process().memory_info().rss / 1e6

start = megabytes()
kept = [b"x" * (50_000 + n) for n in range(2000)][::-100]
assert megabytes() > start + 80
memory._TRIM_SECONDS = 0.01
memory.trim_regularly()
while megabytes() > start + 30:
    time.sleep(0.01)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other C libraries need no trimming")
def test_the_holes_between_live_blocks_are_given_back():
    command = [sys.executable, "-c", FRAGMENTED]
    assert subprocess.run(command, cwd=ROOT, timeout=60).returncode == 0
