"""Giving freed memory back to the system, where the C library is glibc, which keeps it."""

import ctypes
import platform
import threading
import time
from functools import cache

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # as in <malloc.h>
_TRIM_SECONDS = 60.0


def free_large_blocks_at_once() -> None:
    """Fixes glibc's limits for this process, which it would otherwise raise at each upload.

    It would then keep blocks of up to 32 MB after they are freed, in each thread's heap.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 1_000_000)
        libc.mallopt(_M_TRIM_THRESHOLD, 4_000_000)


@cache
def trim_regularly() -> None:
    """From now on, gives back the free pages between this process's live blocks, once a minute."""

    def trim() -> None:
        while True:
            time.sleep(_TRIM_SECONDS)
            ctypes.CDLL(None).malloc_trim(0)

    if platform.libc_ver()[0] == "glibc":
        threading.Thread(target=trim, daemon=True).start()
