"""Settings for how the process gets and frees memory."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8

# A collection stops every table. Each interaction and each closed table is a reference cycle, so
# a full collection must come before those take many megabytes.
_THRESHOLDS = (10_000, 5, 4)


def tune_allocator() -> None:
    """Makes glibc return to the system the memory that was used to draw pictures.

    Call it before starting threads. Other C libraries are left as they are.
    """
    if platform.libc_ver()[0] != "glibc":
        return
    mallopt = ctypes.CDLL(None).mallopt
    # Otherwise each thread has a heap of its own, which stays as large as its largest chart.
    mallopt(_M_ARENA_MAX, 1)
    # A board is smaller than these limits, so its memory is reused.
    # Anything larger goes back to the system.
    mallopt(_M_MMAP_THRESHOLD, 2 << 20)
    mallopt(_M_TRIM_THRESHOLD, 4 << 20)


def tune_garbage_collector() -> None:
    """Call it once, when the modules are imported. Their objects are then never searched again."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
