"""Runs the reader of an upload in a child process, with limits on its time and its memory.

A small file can make a parser run for minutes or take gigabytes. Here that ends only the child.
A reader is a function at the top of a module, and its arguments and result must be picklable.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar, cast

from bot.game.refusal import Refused

log = logging.getLogger(__name__)

Result = TypeVar("Result")

MOST_CPU_SECONDS = 15
MOST_MEMORY = 512 * 2**20
_MOST_SECONDS = 60  # for a busy machine, and for systems that have neither limit above
_BRIEF_SECONDS = 4
_LONG_AT_ONCE = 2  # the memory limit in compose.yaml has room for these and one brief child

_long_threads = ThreadPoolExecutor(_LONG_AT_ONCE, "upload")
_brief_thread = ThreadPoolExecutor(1, "brief_upload")
_busy_servers: set[int] = set()


async def read_upload(
    guild_id: int, filename: str, reader: Callable[..., Result], *arguments: object
) -> Result:
    """As `run_in_child`. A server has one child at most.

    While other servers have every long turn, it gets a brief one, which is enough for most files.
    """
    if guild_id in _busy_servers:
        raise Refused("upload_in_progress")
    _busy_servers.add(guild_id)
    work, run = partial(reader, *arguments), asyncio.get_running_loop().run_in_executor
    try:
        with _explained(filename):
            if len(_busy_servers) > _LONG_AT_ONCE:
                with suppress(subprocess.TimeoutExpired):
                    return await run(_brief_thread, _result_of, work, _BRIEF_SECONDS)
            return await run(_long_threads, _result_of, work, _MOST_SECONDS)
    finally:
        _busy_servers.remove(guild_id)


def run_in_child(filename: str, reader: Callable[..., Result], *arguments: object) -> Result:
    """Returns `reader(*arguments)`. Raises its `Refused`, or else one that names the file."""
    with _explained(filename):
        return _result_of(partial(reader, *arguments), _MOST_SECONDS)


def shown_name(filename: str) -> str:
    """A file's name, for a refusal that has it between backticks."""
    return filename.replace("`", "'")[-100:]


@contextmanager
def _explained(filename: str) -> Iterator[None]:
    """Each library fails in its own way without memory, so that cannot be told from a bug."""
    try:
        yield
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        output = (error.stderr or b"").decode(errors="replace")
        log.warning("An upload was not read: %s\n%s", error, output[-2000:])
        raise Refused("upload_too_complex", file=shown_name(filename)) from None


def _result_of(work: Callable[[], Result], seconds: float) -> Result:
    if isinstance(result := pickle.loads(_ask_child(pickle.dumps(work), seconds)), Refused):
        raise result
    return cast(Result, result)


def _ask_child(request: bytes, seconds: float) -> bytes:
    return subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=request,
        capture_output=True,
        check=True,
        timeout=seconds,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ).stdout


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps(pickle.loads(request)())
    except Refused as refused:
        return pickle.dumps(refused)


def _limit_this_process() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
        with suppress(ValueError):  # macOS has no such limit, and a host may have set a lower one
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


if __name__ == "__main__":
    _limit_this_process()
    sys.stdout.buffer.write(_answer(sys.stdin.buffer.read()))
