"""Uploads that are read in a real child process."""

import asyncio
import os
import sys
import time

import psutil
import pytest

from bot.game.refusal import Refused
from bot.uploads import child
from bot.uploads.child import read_upload, run_in_child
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
async def test_a_slow_upload_holds_up_only_its_own_server(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    slow = asyncio.create_task(read_upload(1, "slow.txt", pipe.read_text))
    assert await read_upload(2, "quick.txt", int, "7") == 7
    with pytest.raises(Refused, match="upload_in_progress"):
        await read_upload(1, "second.txt", int, "7")
    pipe.write_text("done")
    assert await slow == "done"
    assert await read_upload(1, "third.txt", int, "7") == 7
