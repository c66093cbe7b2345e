"""Lets only one process run each shard. The system releases a lock however its process ends."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.host.problems import Problem, unwritable
from bot.store.write_lock import run_folder


@contextmanager
def claim_shards(database: Path, ids: Sequence[int], count: int) -> Iterator[None]:
    with ExitStack() as held:
        with _no_other_claims(database) as running_counts:
            # A server's shard depends on the count, so different ids would not keep them apart.
            if other_counts := running_counts - {str(count)}:
                raise Problem(
                    f"Another Pelman is running on {database} with a shard count of"
                    f" {other_counts.pop()}, not {count}. Stop it first, or give both the same"
                    " PELMAN_SHARD_COUNT."
                )
            for shard in ids:
                if not _try_lock(held, run_folder(database) / f"shard-{shard}-of-{count}.lock"):
                    raise Problem(
                        f"Another Pelman is already running shard {shard} on {database}. Stop"
                        " it first, or give each process its own PELMAN_SHARD_IDS."
                    )
        yield


def require_writable(database: Path) -> None:
    """Refuses, with the fix, if the locks cannot be made. SQLite's own error would say less."""
    with _no_other_claims(database):
        return


def is_running(database: Path) -> bool:
    with _no_other_claims(database) as running_counts:
        return bool(running_counts)


@contextmanager
def require_stopped(database: Path) -> Iterator[None]:
    """Refuses if a bot is running on the database. One that starts now waits for the block."""
    with _no_other_claims(database) as running_counts:
        if running_counts:
            raise Problem(f"Pelman is running on {database}. Stop it first.")
        yield


@contextmanager
def _no_other_claims(database: Path) -> Iterator[set[str]]:
    """Makes other claims wait, and gives the shard counts of the processes that are running."""
    folder = run_folder(database)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "claim.lock"):
            locked = filter(_is_locked, folder.glob("shard-*-of-*.lock"))
            yield {path.stem.rpartition("-")[2] for path in locked}
    except OSError as error:
        raise unwritable(folder.parent, error) from error


def _is_locked(path: Path) -> bool:
    with ExitStack() as held:
        return not _try_lock(held, path)


def _try_lock(held: ExitStack, path: Path) -> bool:
    try:
        held.enter_context(FileLock(path, blocking=False))
    except Timeout:
        return False
    return True
