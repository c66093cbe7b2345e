"""Uploads that are read in a real child process."""

import asyncio
import os
import sys
import time
import tracemalloc
from unittest.mock import Mock

import discord
import psutil
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.discord_ui.server.pack_files import downloaded
from bot.game.refusal import Refused
from bot.uploads import child
from bot.uploads.child import read_upload, run_in_child
from bot.uploads.pictures import Skip, read_saved
from tests.club import text_of
from tests.packs.lists import add, upload

pytestmark = pytest.mark.slow
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs a limit on memory")


@on_linux
async def test_a_small_list_that_needs_a_gigabyte_is_refused_and_the_next_is_read(club):
    attributes = " ".join(f"a{n}" for n in range(12))
    cell = "".join(f"<b id={n} {attributes}>" for n in range(500)) + "<p>x" * 490
    before = psutil.Process().memory_info().rss
    shown = await upload(club, file=("deck.txt", f"#html:true\nword\t<p>{cell}\n".encode()))
    assert "`deck.txt` takes too much time or memory" in text_of(shown)
    assert psutil.Process().memory_info().rss - before < 50e6
    await add(club)


async def test_a_refusal_keeps_its_details(club):
    wide = [(n, "a", "b") for n in "wxyz"]
    assert "`1` w · x" in text_of(await upload(club, pairs=wide))


@pytest.mark.parametrize(
    "work", [(time.sleep, 60), (os.abort,), pytest.param((bytearray, 2**30), marks=on_linux)]
)
def test_a_reader_that_hangs_or_dies_gives_a_refusal_that_names_the_file(monkeypatch, work):
    monkeypatch.setattr(child, "_MOST_SECONDS", 2)
    with pytest.raises(Refused) as caught:
        run_in_child("`@everyone`.zip", *work)
    assert caught.value.details == {"file": "'@everyone'.zip"}


def test_a_bug_in_a_reader_is_logged(caplog):
    with pytest.raises(Refused):
        run_in_child("list.txt", int, "seven")
    assert "ValueError: invalid literal" in caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
async def test_slow_uploads_hold_up_only_their_own_servers(tmp_path):
    pipes, slow = [tmp_path / str(number) for number in range(3)], []
    for guild_id, pipe in enumerate(pipes):
        os.mkfifo(pipe)
        slow.append(asyncio.create_task(read_upload(guild_id, "slow.txt", pipe.read_text)))
    await asyncio.sleep(0)
    assert await read_upload(7, "quick.txt", int, "7") == 7
    with pytest.raises(Refused, match="upload_in_progress"):
        await read_upload(1, "second.txt", int, "7")
    for pipe in pipes:
        await asyncio.to_thread(pipe.write_text, "done")
    assert await asyncio.gather(*slow) == ["done"] * 3
    assert await read_upload(1, "third.txt", int, "7") == 7


@pytest.fixture
async def attachment():
    """Gives an attachment that a real web server has, which sends it a megabyte at a time."""

    async def send(request):
        response = web.StreamResponse(status=int(request.query["status"]))
        await response.prepare(request)
        for _ in range(50):
            await response.write(bytes(10**6))
        return response

    (application := web.Application()).router.add_get("/", send)
    async with TestServer(application) as server:

        def attachment(status):
            url = str(server.make_url(f"/?status={status}"))
            data = {"id": 1, "size": 50 * 10**6, "filename": "a.zip", "url": url, "proxy_url": url}
            return discord.Attachment(data=data, state=Mock(http=Mock(proxy=None)))

        yield attachment


async def test_a_large_upload_is_never_in_the_bots_memory_and_leaves_no_file(tmp_path, attachment):
    tracemalloc.start()
    async with downloaded(Mock(path=tmp_path / "pelman.db"), [attachment(200)]) as files:
        read = await read_upload(1, "a.zip", read_saved, files, ())
        assert files[0].path.stat().st_size == 50 * 10**6
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert read.skipped == {Skip.NOT_A_PICTURE: ["a.zip"]}
    assert most < 10 * 10**6 and not any(tmp_path.iterdir())


async def test_a_file_that_discord_no_longer_has(tmp_path, attachment):
    with pytest.raises(Refused, match="list_not_downloaded"):
        async with downloaded(Mock(path=tmp_path / "pelman.db"), [attachment(404)]):
            pass
    assert not any(tmp_path.iterdir())
