"""Makes the processes that share a database take turns at writing.

SQLite's own lock is not enough. It has no queue, so a busy process takes it again before a waiting
one looks. And it does not cover checkpoints: up to version 3.51.2, one that runs beside another
process's write can damage the file.
"""

import time
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

_POLL_SECONDS = 0.001


def run_folder(database: Path) -> Path:
    """Returns the folder of locks and failed starts, which every process on a database shares."""
    file = database.resolve()
    return file.with_name(f"{file.name}-run")


class WriteLock:
    """A waiting process holds the lock `next`, so the one that is writing cannot pass it."""

    def __init__(self, database: Path) -> None:
        (folder := run_folder(database)).mkdir(parents=True, exist_ok=True)
        self._next = (folder / "next.lock").open("ab", buffering=0)
        self._writing = (folder / "writing.lock").open("ab", buffering=0)

    def acquire(self, seconds: float) -> bool:
        """Returns whether it was taken. It blocks for up to `seconds`."""
        deadline = time.perf_counter() + seconds
        if not _lock(self._next.fileno(), deadline):
            return False
        taken = _lock(self._writing.fileno(), deadline)
        unlock_descriptor(self._next.fileno())
        return taken

    def release(self) -> None:
        unlock_descriptor(self._writing.fileno())

    def close(self) -> None:
        """Also releases it."""
        self._next.close()
        self._writing.close()


def _lock(descriptor: int, deadline: float) -> bool:
    while not lock_descriptor(descriptor, blocking=False):
        if time.perf_counter() >= deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
