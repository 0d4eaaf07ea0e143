"""Giving the memory of an upload back to the system."""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # as in <malloc.h>


def free_large_blocks_at_once() -> None:
    """Fixes glibc's limits for this process, which it would otherwise raise at each upload.

    It would then keep blocks of up to 32 MB after they are freed, in each thread's heap.
    """
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, 1_000_000)
        libc.mallopt(_M_TRIM_THRESHOLD, 4_000_000)
