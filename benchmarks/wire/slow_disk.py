"""Taps on a disk that takes 20 ms for each sync, as an SD card does.

A small library is compiled and loaded into the bot, where it delays the C library's `fsync` and
`fdatasync`. That needs Linux and `cc`. The tables and the delays are those of `taps.py`.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.wire.rig import rig
from benchmarks.wire.taps import SECONDS, SECONDS_BETWEEN_TAPS, tapping

PER_SECOND = 200
NAME = f"Tap to answer, with 20 ms for each sync, {PER_SECOND} taps a second"

# It adds a byte to the file `syncs` for each one, which shows that the bot really used it.
SOURCE = """
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {
    int counter = open("syncs", O_WRONLY | O_CREAT | O_APPEND, 0600);
    write(counter, ".", 1);
    close(counter);
    usleep(20000);
    return syscall(call, file);
}
int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
"""


async def rows(share):
    if sys.platform != "linux" or not shutil.which("cc"):
        yield NAME, "not measured: it needs Linux and `cc`", "p99 150 ms", None
        return
    per_second = PER_SECOND * share
    count, taps = round(SECONDS_BETWEEN_TAPS * per_second), round(SECONDS * per_second)
    with TemporaryDirectory() as folder:
        library = Path(folder, "slow_sync.so")
        command = ["cc", "-shared", "-fPIC", "-w", "-x", "c", "-", "-o", library]
        subprocess.run(command, input=SOURCE, text=True, check=True)
        options = {"board": "buttons", "reveal_seconds": 60}
        async with rig(tables=count, guilds=count, limited=True, **options) as bench:
            bench.bot.env["LD_PRELOAD"] = str(library)
            await bench.bot.start()
            await bench.wake()
            move, syncs = tapping(bench), bench.bot.directory / "syncs"
            await bench.play(bench.tables, flips=count, per_second=per_second, move=move)
            before = syncs.stat().st_size
            delays = await bench.play(bench.tables, flips=taps, per_second=per_second, move=move)
            each = (syncs.stat().st_size - before) / taps
    yield NAME, delays, "p99 150 ms", delays.p99 <= 0.15
    yield "Syncs for each of those taps", f"{each:.2f}", "", None
