"""One process a shard. The operating system frees a lock however its process ends."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.host.problems import Problem, unwritable


def run_folder(database: Path) -> Path:
    """Holds the locks and the record of failed starts, for all who share the database."""
    file = database.resolve()
    return file.with_name(f"{file.name}-run")


@contextmanager
def claim_shards(database: Path, ids: Sequence[int], count: int) -> Iterator[None]:
    folder = run_folder(database)
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Claims take turns, or two with different counts could each miss the other.
            with FileLock(folder / "claim.lock"):
                _refuse_other_counts(database, count)
                for shard in ids:
                    if not _take(held, folder / f"shard-{shard}-of-{count}.lock"):
                        raise Problem(
                            f"Another Pelman is already running shard {shard} on {database}. Stop"
                            " it first, or give each process its own PELMAN_SHARD_IDS."
                        )
        except OSError as error:
            raise unwritable(folder.parent, error) from error
        yield


def _refuse_other_counts(database: Path, count: int) -> None:
    """A server's shard depends on the count, so different ids do not keep two counts apart."""
    for path in run_folder(database).glob("shard-*-of-*.lock"):
        theirs = path.stem.rpartition("-")[2]
        with ExitStack() as probe:
            if theirs != str(count) and not _take(probe, path):
                raise Problem(
                    f"Another Pelman is running on {database} with a shard count of {theirs}, not"
                    f" {count}. Stop it first, or give both the same PELMAN_SHARD_COUNT."
                )


def _take(held: ExitStack, path: Path) -> bool:
    try:
        held.enter_context(FileLock(path, blocking=False))
    except Timeout:
        return False
    return True
