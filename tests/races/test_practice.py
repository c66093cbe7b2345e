"""Practice: a private board at once, with par and no clock."""

import csv
import re

import pytest

from bot.races.store import practices
from tests.club import text_of
from tests.languages.proofreading import length
from tests.packs.lists import SPANISH, add
from tests.races.racer import Racer, daily, flips, par, practise
from tests.races.words import play_words
from tests.records.deleting import forget, is_stored, remove
from tests.standings.history import ask, press
from tests.standings.seasons import settings

DAY = 24 * 3600

pytestmark = pytest.mark.usefixtures("short_dailies")


def count(club, table):
    return club.sql(f"SELECT count(*) FROM {table}")[0][0]


async def test_it_opens_at_once_posts_nothing_and_adds_to_no_leaderboard(club):
    ada = await Racer(club, club.ada).run("practice")
    assert ada.message.ephemeral and len(ada.labels) == 25 and "<t:" not in ada.text
    assert "attempt" not in ada.text
    await ada.finish(lose=1)
    assert f"1 over par ({par(club)})" in ada.text and ada.labels == ["Review", "Practice"]
    assert club.said() == []
    for table in ("totals", "scores", "results", "solos", "tables", "games", "live_races", "jobs"):
        assert count(club, table) == 0
    assert club.env.bot.services.races.finished == {"practice": 1}


async def test_with_no_options_it_resumes_after_any_time(club):
    ada = await Racer(club, club.ada).run("practice", pairs=4)
    await ada.tap("A1")
    shown = ada.face_up
    await club.restart(downtime=40 * DAY)
    assert (await ada.run("practice")).face_up == shown and flips(club) == 1
    assert "a perfect game" in (await ada.finish()).text
    assert len((await ada.run("practice")).labels) == 25


async def test_a_member_has_one_open_and_a_double_tap_deals_once(club):
    done = await practise(club, club.ada)
    async with club.together():
        for _ in range(2):
            await press(club.ada, done.message, "Practice")
    assert (count(club, "races"), count(club, "games")) == (2, 1)

    first = await Racer(club, club.ada).run("practice")
    await first.tap("A1")
    second = await Racer(club, club.ada).run("practice", pairs=5)
    assert len(second.labels) == 11 and count(club, "games") == count(club, "tables") == 1
    assert "left this board" in first.text and flips(club) == 0


async def test_every_result_offers_another_go_with_its_pack(club):
    ada = await daily(club, club.ada)
    for _ in range(2):
        await ada.press(ada.message, "Practice")
        ada.player.known.clear()
        assert "Practice" in ada.text and len(ada.labels) == 9
        await ada.finish()
    assert count(club, "scores") == 3 and count(club, "races") == 3


async def test_a_word_list_shows_its_pairs_with_the_missed_first_and_deals_those_again(club):
    await add(club)
    ada = await Racer(club, club.ada).run("practice", pack="spanish", pairs=4)
    missed = await play_words(ada, SPANISH, miss=True)
    pairs = re.findall(r"^(.) (\w+) ↔ (\w+)$", ada.text, re.MULTILINE)
    assert [mark for mark, *_ in pairs] == ["❌", "✅", "✅", "✅"] and pairs[0][1:] == missed
    assert "**4** of 14 met · **1** still missed" in ada.text

    await ada.press(ada.message, "Practice")
    await play_words(ada, SPANISH)
    assert f"✅ {missed[0]} ↔ {missed[1]}" in ada.text
    assert "**7** of 14 met · **0** still missed" in ada.text


async def test_the_longest_words_fit_in_a_result(club):
    sides = [f"{number} " + f"{chr(0x3042 + number)}*語" * 60 for number in range(24)]
    pairs = list(zip(sides[::2], sides[1::2], strict=True))
    await add(club, pairs=pairs)
    ada = await Racer(club, club.ada).run("practice", pack="spanish", pairs=12)
    await play_words(ada, pairs, miss=True)
    assert ada.text.count("↔") == 12 and length(ada.text) <= 2000


async def test_only_the_latest_are_kept(club, monkeypatch):
    monkeypatch.setattr(practices, "MOST_PRACTICES_KEPT", 2)
    await practise(club, club.bo)
    oldest, kept, _ = [await practise(club, club.ada, lose=1) for _ in range(3)]
    assert count(club, "races") == count(club, "attempts") == 3
    assert "1 lost turn" in text_of(await press(club.ada, kept.message, "Review"))
    assert "no moves of yours" in text_of(await press(club.ada, oldest.message, "Review"))
    assert (await oldest.press(oldest.message, "Practice")).playing


async def test_it_follows_the_channels_setting(club):
    done, other = await practise(club, club.ada), club.guild.create_text_channel("other")
    await settings(club, channels=f"<#{other.id}>")
    assert f"<#{other.id}>" in await club.say(club.ada, "practice")
    assert f"<#{other.id}>" in text_of(await press(club.ada, done.message, "Practice"))
    await settings(club, announcements=f"<#{club.channel.id}>")
    assert (await done.press(done.message, "Practice")).playing


@pytest.mark.parametrize("delete", [forget, remove])
async def test_a_deleted_members_practices_go_whole(club, delete):
    await practise(club, club.ada)
    playing = await Racer(club, club.ada).run("practice")
    await playing.tap("A1")
    await delete(club, club.ada)
    assert "was deleted" in playing.text and not await is_stored(club, club.ada)
    assert [count(club, table) for table in ("races", "attempts", "games", "tables")] == [0] * 4


async def test_the_export_has_each_finished_one_and_no_moves(club):
    await practise(club, club.member("=Di"), lose=2)
    await Racer(club, club.ada).run("practice")
    [file] = (await ask(club, club.mod, "pelman-admin export")).attachments
    assert "practice" in file.filename
    [row] = csv.DictReader(club.env.backend.cdn.get(file.url).decode("utf-8-sig").splitlines())
    assert list(row) == ["name", "user_id", "finished_utc", "pack", "pairs", "turns", "par"]
    assert (row["name"], row["pairs"], int(row["turns"]) - int(row["par"])) == ("'=Di", "4", 2)
