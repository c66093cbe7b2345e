"""Builds the image and plays against it on a loopback Discord, with three kinds of /data."""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from scripts.container_image import Image
from tests.host.playing import Solo, free_port
from tests.loopback import BotProcess, Limits, Loopback


class Trial:
    def __init__(self, image, server, scratch):
        self.image, self.server, self.scratch = image, server, scratch
        self.entry = image.config["Entrypoint"]
        self.env = server.environment | {
            "PELMAN_MIN_REVEAL_SECONDS": 0,
            # The container shares this machine's network.
            "PELMAN_HEALTH_HOST": "127.0.0.1",
            "PELMAN_HEALTH_PORT": free_port(),
        }

    @asynccontextmanager
    async def process(self, *arguments, **mount):
        command = self.image.command(*arguments, env=self.env, **mount)
        with TemporaryDirectory(dir=self.scratch) as folder:
            async with BotProcess(self.server, Path(folder), command=command) as process:
                try:
                    yield process
                finally:
                    for child in descendants(process):
                        with suppress(psutil.NoSuchProcess):
                            child.kill()

    async def result(self, *arguments, **mount):
        async with self.process(*arguments, **mount) as process:
            process.spawn()
            return await process.wait(60), process.output.splitlines()

    @asynccontextmanager
    async def running(self, data=None):
        async with self.process(*self.entry, *self.image.config["Cmd"], data=data) as bot:
            await bot.start(timeout=60)
            pelman = next(child for child in descendants(bot) if child.name() == "pelman")
            assert pelman.uids().effective != 0, "it runs as root"
            yield
            pelman.terminate()
            assert await bot.wait() == 0, "SIGTERM did not stop it cleanly"

    async def refusal(self, data, mode, fix):
        status, lines = await self.result(*self.entry, "run", data=data, mode=mode)
        assert status == 1 and "/data" in lines[0] and fix in lines[0], lines
        return lines[0]

    async def new_volume(self):
        _, *check = self.image.config["Healthcheck"]["Test"]
        solo = Solo(self.server)
        async with self.running():
            await solo.deal()
            await solo.flip("A1", "A2")
            for command in (check, [*self.entry, "doctor"], [*self.entry, "backup", "copy.db"]):
                status, lines = await self.result(*command)
                assert status == 0, lines
        assert (await self.result(*check))[0] == 1, "healthy although stopped"
        async with self.running():
            await solo.finish()
        return "A game was played to its end across a restart; HEALTHCHECK, doctor, backup passed."

    async def root_owned(self):
        data = self.scratch / "mounted"
        data.mkdir(mode=0o755)
        user = int(self.image.config["User"].partition(":")[0])
        said = await self.refusal(data, "rw", f"chown -R {user}")
        os.chown(data, user, -1)
        async with self.running(data):
            await Solo(self.server).deal()
        assert (data / "pelman.db").exists(), "the mount was not used"
        return f"{said} (With that fix it played.)"

    async def read_only(self):
        return await self.refusal(self.scratch / "mounted", "ro", ":ro")


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True) if process.running else []


async def try_out(image, scratch):
    async with Loopback(limits=Limits.lifted()) as server:
        trial = Trial(image, server, scratch)
        print("New volume:", await trial.new_volume(), flush=True)
        print("Root-owned bind mount:", await trial.root_owned(), flush=True)
        print("Read-only mount:", await trial.read_only(), flush=True)


def main():
    if os.geteuid() or not all(map(shutil.which, ["buildah", "debootstrap"])):
        sys.exit("Run this as root, with Debian's buildah and debootstrap installed.")
    with TemporaryDirectory(prefix="pelman-container-") as folder:
        print("Building the image.", flush=True)
        asyncio.run(try_out(Image(Path(folder)), Path(folder)))


if __name__ == "__main__":
    main()
