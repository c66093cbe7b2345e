"""Adding, replacing and removing word lists."""

import asyncio
import json
from unittest.mock import AsyncMock

import aiohttp
import discord
import pytest

from bot.text.catalogue import ENGLISH, Words
from bot.word_lists import MOST_BYTES, read_file
from tests.club import labels_of, text_of
from tests.packs.lists import SPANISH, add, as_text, press, remove, upload

DAY = 24 * 60 * 60


def stored(club):
    rows = club.sql("SELECT name, pairs FROM packs")
    return {name: tuple(map(tuple, json.loads(pairs))) for name, pairs in rows}


async def suggested(club, command, option, typed="", member=None):
    choices = await (member or club.mod).autocomplete(club.channel, command, option, typed)
    return [choice["value"] for choice in choices]


async def test_a_file_is_previewed_and_saved_only_on_save_even_after_a_restart(club):
    text = f"English\tSpanish\nUnit 1\n{as_text(SPANISH)}\ndog\tperro\n"
    shown = await upload(club, " Spanish  A1", file=("list.txt", text.encode("utf-16")))
    assert shown.response.ephemeral
    for part in ("**14 pairs** for `spanish-a1`", "dog ↔ perro", "line 1: names of columns",
                 "line 2: a heading", "line 17: the same as"):  # fmt: skip
        assert part in text_of(shown)
    assert stored(club) == {}
    await club.restart()
    assert "pack: spanish-a1" in text_of(await press(club, shown, "Save"))
    assert stored(club) == {"spanish-a1": SPANISH}
    assert club.sql("SELECT * FROM pack_drafts") == []


async def test_cancel_keeps_the_old_list_and_replace_says_what_it_does(club):
    await add(club)
    shown = await upload(club, pairs=SPANISH[:4])
    assert labels_of(shown.response) == ["Replace", "Cancel"]
    await press(club, shown, "Cancel")
    assert stored(club) == {"spanish": SPANISH}
    await add(club, pairs=SPANISH[:4], label="Replace")
    assert stored(club) == {"spanish": SPANISH[:4]}


async def test_save_never_replaces_a_list_that_its_preview_did_not_mention(club):
    early = await upload(club, pairs=SPANISH[:4])
    await add(club)
    assert "saved after this preview" in text_of(await press(club, early, "Save"))
    assert stored(club) == {"spanish": SPANISH}


async def test_a_refused_form_can_be_edited_without_typing_it_again(club):
    form = await club.mod.slash(club.channel, "pelman-admin add-pack", name="pets")
    typed = "🐶 = perro\n🐱 = gato\n🐟 = pez\n🐦 pájaro"
    refused = await club.mod.submit_modal(form, {"pairs": typed})
    assert "this list has 3" in text_of(refused)
    assert "line 4" in text_of(refused)
    form = await press(club, refused, "Edit")
    assert json.dumps(typed) in json.dumps(form.modal)
    shown = await club.mod.submit_modal(form, {"pairs": typed.replace("🐦", "🐦 =")})
    await press(club, shown, "Save")
    assert stored(club)["pets"][-1] == ("🐦", "pájaro")
    assert club.sql("SELECT * FROM pack_drafts") == []


async def test_a_wide_file_asks_for_its_columns(club):
    wide = [("@everyone", *pair) for pair in SPANISH]
    message = text_of(await upload(club, pairs=wide))
    assert "`3` perro · gato" in message
    assert "@everyone" not in message
    assert "perro ↔ dog" in text_of(await upload(club, pairs=wide, front=3, back=2))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Emoji", "built-in"), ("mini", "built-in"), ("=1+1", "starts with"), ("a`b", "starts with"),
     ("a:b", "starts with"), ("x" * 33, "up to 32")],
)  # fmt: skip
async def test_an_unusable_name_is_refused(club, name, cause):
    assert cause in text_of(await upload(club, name))


async def test_a_large_file_is_refused_and_the_old_list_stays(club):
    await add(club)
    assert "1 MiB" in text_of(await upload(club, file=("list.txt", b"a" * (MOST_BYTES + 1))))
    assert stored(club) == {"spanish": SPANISH}


async def test_the_twenty_sixth_list_waits_until_there_is_room(club):
    waiting = await upload(club, "late")
    for number in range(25):
        club.sql(
            "INSERT INTO packs VALUES (?, ?, ?)", club.guild.id, f"n{number}", json.dumps(SPANISH)
        )
    assert "25 word lists" in text_of(await upload(club, "more"))
    assert "25 word lists" in text_of(await press(club, waiting, "Save"))
    await add(club, "n3", label="Replace")
    assert len(await suggested(club, "pelman start", "pack")) == 25
    assert await suggested(club, "pelman start", "pack", "N24") == ["n24"]
    await remove(club, "n3")
    assert "Saved" in text_of(await press(club, waiting, "Save"))


async def test_a_removed_list_comes_back_from_the_file_in_the_answer(club):
    awkward = (('"hi", he said', "a;b"), ("# one", "sep=,"), *SPANISH)
    club.sql("INSERT INTO packs VALUES (?, 'spanish', ?)", club.guild.id, json.dumps(awkward))
    assert "It has: `spanish`" in text_of(await remove(club, "french"))
    removed = await remove(club, "Spanish")
    assert stored(club) == {}
    assert "no word lists" in text_of(await remove(club))
    data = club.picture(removed.response.message)
    await press(club, await upload(club, file=("pack.txt", data)), "Save")
    assert stored(club) == {"spanish": awkward}


async def test_the_default_pack_must_exist_and_cannot_be_removed(club):
    async def set_defaults(text):
        return text_of(await club.mod.slash(club.channel, "pelman-admin settings", defaults=text))

    assert "no pack of that name" in await set_defaults("pack: spanish")
    await add(club)
    assert "pack: spanish" in await set_defaults("pack: Spanish")
    assert "default pack" in text_of(await remove(club))
    await set_defaults("none")
    assert "Removed" in text_of(await remove(club))


async def test_each_server_sees_only_its_own_lists(club):
    await add(club)
    built_in = ["standard", "piquet", "euchre", "mini", "pinochle", "pictures", "emoji"]
    assert sorted(await suggested(club, "pelman start", "pack")) == sorted([*built_in, "spanish"])
    assert await suggested(club, "pelman-admin remove-pack", "name") == ["spanish"]
    guild = club.env.create_guild()
    channel, stranger = guild.create_text_channel("games"), club.member("Di", guild)
    await club.env.settle()
    assert await stranger.autocomplete(channel, "pelman start", "pack", "spa") == []
    assert "no pack of that name" in await club.say(stranger, "start", channel, pack="spanish")


async def test_drafts_are_few_and_are_deleted_after_a_day(club):
    first, *_ = [await upload(club, f"n{number}") for number in range(6)]
    assert "out of date" in text_of(await press(club, first, "Save"))
    assert len(club.sql("SELECT * FROM pack_drafts")) == 5
    await club.restart(downtime=DAY)
    assert club.sql("SELECT * FROM pack_drafts") == []


async def test_lists_go_thirty_days_after_the_bot_is_removed(club):
    await add(club)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(downtime=29 * DAY)
    assert stored(club) == {"spanish": SPANISH}
    await club.restart(downtime=DAY + 60)
    assert stored(club) == {}


async def test_manage_server_is_checked_even_if_the_commands_are_opened_to_all(club):
    await add(club)
    command = discord.utils.get(await club.env.bot.tree.fetch_commands(), name="pelman-admin")
    club.guild.set_command_permissions(command, {club.ada: True})
    added = await upload(club, "other", member=club.ada)
    removed = await club.ada.slash(club.channel, "pelman-admin remove-pack", name="spanish")
    assert "Manage Server" in text_of(added) and "Manage Server" in text_of(removed)
    assert stored(club) == {"spanish": SPANISH}
    assert club.sql("SELECT * FROM pack_drafts") == []


@pytest.mark.parametrize("error", [TimeoutError(), aiohttp.ClientPayloadError()])
async def test_a_failed_download_is_explained_and_the_old_list_stays(club, monkeypatch, error):
    await add(club)
    monkeypatch.setattr(discord.Attachment, "read", AsyncMock(side_effect=error))
    shown = await upload(club, pairs=SPANISH[:4])
    assert text_of(shown) == Words(ENGLISH)("refused.list_not_downloaded")
    assert stored(club) == {"spanish": SPANISH}


async def test_a_table_moves_while_a_list_is_being_read(club, monkeypatch):
    await club.deal()
    loop, label = asyncio.get_running_loop(), club.face_down()[0]

    async def wait_for_the_flip():
        while f"Face up: {label} " not in club.alt():
            await asyncio.sleep(0)

    def read_after_the_flip(*arguments):
        asyncio.run_coroutine_threadsafe(wait_for_the_flip(), loop).result(timeout=30)
        return read_file(*arguments)

    monkeypatch.setattr("cogs.packs.manage.read_file", read_after_the_flip)
    async with club.together():
        shown = await upload(club)
        await club.mover().send(club.channel, label)
    assert "**14 pairs**" in text_of(shown)
