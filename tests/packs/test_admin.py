"""Adding, replacing and removing word lists."""

import asyncio
import json
from unittest.mock import AsyncMock

import aiohttp
import discord
import pytest

from bot.text.catalogue import ENGLISH, Words
from bot.uploads.word_lists import MOST_BYTES, read_file
from tests.club import control, controls_of, labels_of, text_of
from tests.packs.lists import SPANISH, add, add_emoji, admin, as_text, press, remove, upload

DAY = 24 * 60 * 60
HEADER = "First line is a header"


def stored(club):
    rows = club.sql("SELECT name, pairs FROM packs")
    return {name: tuple(map(tuple, json.loads(pairs))) for name, pairs in rows}


def copy_in(club, shown):
    """The name and the pairs of the file on an answer."""
    message = shown.response.message
    return message.attachments[0].filename, read_file(club.picture(message), "").pairs


def buttons(shown):
    return [label for label in labels_of(shown.response) if label and label != HEADER]


def filled_in(form):
    return form.modal["components"][0]["component"].get("value", "")


async def choose(club, shown, action, value):
    return await club.mod.select(shown.response, [value], custom_id=control(shown.response, action))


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


NEW = (("fish", "pez"), ("bird", "pájaro"))


async def test_replace_says_what_goes_and_hands_the_old_list_over_first(club):
    await add(club)
    shown = await upload(club, pairs=SPANISH[:4])
    assert buttons(shown) == ["Replace", "Cancel"]
    assert "drops 10 pairs, and members' progress on them:\n- bread ↔ pan" in text_of(shown)
    assert copy_in(club, shown) == ("spanish.txt", SPANISH)
    await press(club, shown, "Cancel")
    assert stored(club) == {"spanish": SPANISH}
    saved = await press(club, await upload(club, pairs=SPANISH[:4]), "Replace")
    assert stored(club) == {"spanish": SPANISH[:4]}
    assert copy_in(club, saved) == ("spanish.txt", SPANISH)


@pytest.mark.parametrize(("known", "offered"), [(0, ["Add"]), (3, ["Add", "Replace"])])
async def test_new_pairs_can_be_added_however_few_they_are(club, known, offered):
    await add(club)
    shown = await upload(club, pairs=(*SPANISH[:known], *NEW))
    assert buttons(shown) == [*offered, "Cancel"]
    assert "adds 2 new ones, for 16 in all" in text_of(shown)
    await press(club, shown, "Add")
    assert stored(club) == {"spanish": (*SPANISH, *NEW)}


async def test_adding_never_takes_a_list_over_its_limit(club):
    await add(club, pairs=[(f"a{n}", f"b{n}") for n in range(4999)])
    assert buttons(await upload(club)) == ["Replace", "Cancel"]
    assert buttons(await upload(club, pairs=NEW[:1])) == ["Add", "Cancel"]
    assert "a list holds at most 5000" in text_of(await upload(club, pairs=NEW))


async def test_no_button_acts_on_a_list_that_its_message_did_not_show(club):
    early = await upload(club, pairs=SPANISH[:4])
    await add(club, pairs=SPANISH[:5])
    asked = await admin(club, "remove-pack")
    await add(club)
    assert "has changed" in text_of(await press(club, asked, "Remove"))
    again = await press(club, early, "Save")
    assert "has changed" in text_of(again) and "drops 10 pairs" in text_of(again)
    assert stored(club) == {"spanish": SPANISH}


@pytest.mark.parametrize("command", ["add-pack", "remove-pack"])
async def test_nothing_can_be_dropped_if_discord_refuses_the_copy(club, command):
    await add(club)
    club.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    shown = await (
        upload(club, pairs=SPANISH[:4]) if command == "add-pack" else admin(club, command)
    )
    assert text_of(shown) == Words()("refused.uploads_limited")
    assert buttons(shown) == []


@pytest.mark.parametrize("command", ["add-pack", "pack"])
async def test_a_list_is_corrected_in_a_form_that_has_its_pairs(club, command):
    await add(club)
    form = await admin(club, command)
    form = await press(club, form, "Edit") if command == "pack" else form
    assert filled_in(form).startswith("dog = perro\ncat = gato\n")
    shown = await club.mod.submit_modal(form, {"pairs": filled_in(form).replace("gato", "gata")})
    assert "`spanish`:\n- cat ↔ gata\n" in text_of(shown)
    assert "corrects 1 pair, and keeps members' progress:\n- ~~gato~~ → gata" in text_of(shown)
    assert buttons(shown) == ["Save", "Edit", "Cancel"]
    await press(club, shown, "Save")
    assert stored(club) == {"spanish": (SPANISH[0], ("cat", "gata"), *SPANISH[2:])}


async def test_after_edit_the_main_button_saves_the_edit_unless_the_list_has_changed(club):
    await add(club)
    form, late = await admin(club, "add-pack"), await admin(club, "add-pack")
    typed = filled_in(form).replace("cat = gato", "fish = pez")
    shown = await club.mod.submit_modal(form, {"pairs": typed})
    assert buttons(shown) == ["Save", "Add", "Edit", "Cancel"]
    green = [c for c in controls_of(shown.response)[1:] if c.style == discord.ButtonStyle.success]
    assert [each.label for each in green] == ["Save"]
    assert "**Save** drops 1 pair" in text_of(shown)
    await press(club, shown, "Save")
    assert stored(club) == {"spanish": (SPANISH[0], NEW[0], *SPANISH[2:])}
    shown = await club.mod.submit_modal(late, {"pairs": filled_in(late)})
    assert buttons(shown)[:2] == ["Add", "Replace"]


async def test_the_first_line_can_be_made_a_header_or_a_pair(club):
    shown = await press(club, await upload(club, pairs=[("Ours", "Theirs"), *SPANISH]), HEADER)
    assert "line 1: names of columns" in text_of(shown)
    await press(club, shown, "Save")
    pairs = (("word", "meaning"), *SPANISH[:3])
    refused = await upload(club, "other", pairs)
    await press(club, await press(club, refused, HEADER), "Save")
    assert stored(club) == {"spanish": SPANISH, "other": pairs}


async def test_phrases_that_differ_only_at_their_end_are_shown_whole(club):
    start = "I would like to book a table for this evening at"
    pairs = [(f"{start} {hour}", f"a las {hour}") for hour in ("six", "seven", "eight", "nine")]
    shown = await upload(club, pairs=pairs)
    assert f"- {start} seven ↔ a las seven" in text_of(shown)
    await press(club, shown, "Save")
    assert f"- {start} nine ↔ a las nine" in text_of(await admin(club, "pack"))


async def test_a_long_list_is_edited_from_the_page_that_is_shown(club):
    pairs = [(f"word {n}", f"palabra {n}") for n in range(1, 501)]
    await add(club, pairs=pairs)
    page = await press(club, await admin(club, "pack"), "Next")
    assert "**Pairs 11–20**\n- word 11 ↔ palabra 11" in text_of(page)
    form = await press(club, page, "Edit")
    assert filled_in(form).startswith("word 11 = ") and len(filled_in(form)) < 4000
    typed = "fish = pez\n" + filled_in(form)
    await press(club, await club.mod.submit_modal(form, {"pairs": typed}), "Save")
    assert stored(club) == {"spanish": (*pairs[:10], NEW[0], *pairs[10:])}
    assert filled_in(await admin(club, "add-pack")) == ""


async def test_download_gives_the_list_under_its_name(club):
    await add(club)
    file = await press(club, await admin(club, "pack"), "Download")
    assert file.response.ephemeral
    assert copy_in(club, file) == ("spanish.txt", SPANISH)


async def test_the_preview_asks_for_a_separator_and_takes_any(club):
    text = "\n".join(f"{front},{back};is {n}" for n, (front, back) in enumerate(SPANISH))
    asked = await upload(club, file=("list.txt", text.encode()))
    assert buttons(asked) == ["Cancel"]
    shown = await choose(club, asked, "pack_separator", ";")
    assert "dog,perro ↔ is 0" in text_of(shown)
    form = await choose(club, shown, "pack_separator", "other")
    await press(club, await club.mod.submit_modal(form, {"separator": ";is"}), "Save")
    assert stored(club)["spanish"][0] == ("dog,perro", "0")
    assert club.sql("SELECT * FROM pack_drafts") == []


async def test_the_preview_shows_the_letters_that_are_a_guess_and_offers_others(club):
    pairs = (*SPANISH[:8], ("year", "año"))
    shown = await upload(club, file=("list.txt", as_text(pairs).encode("mac-roman")))
    assert "Check these letters" in text_of(shown) and "year ↔ a" in text_of(shown)
    [right] = [each.value for each in controls_of(shown.response)[0].options if each.label == "año"]
    await press(club, await choose(club, shown, "pack_encoding", right), "Save")
    assert stored(club) == {"spanish": pairs}


async def test_a_side_that_names_an_emoji_of_the_server_becomes_it(club):
    moving, still = await add_emoji(club, 2)
    sides = (
        ":face_0:",
        f"<:old_name:{still.id}>",
        ":nobody:",
        "<:foreign:1>",
        f"hi <:face_1:{still.id}>",
    )
    shown = await upload(club, pairs=[(side, f"n{n}") for n, side in enumerate(sides)])
    assert f"- <a:face_0:{moving.id}> ↔ n0" in text_of(shown)
    assert "shown as text: `:nobody:` `:foreign:`" in text_of(shown)
    await press(club, shown, "Save")
    assert [front for front, _ in stored(club)["spanish"]] == [
        f"<a:face_0:{moving.id}>", f"<:face_1:{still.id}>", ":nobody:", ":foreign:", "hi :face_1:",
    ]  # fmt: skip


async def test_a_named_emoji_is_on_its_card(club):
    [emoji] = await add_emoji(club, 1)
    await add(club, pairs=[(":face_0:", "hola"), *SPANISH[:3]])
    await club.deal(pack="spanish")
    [label] = [label for label, card in club.cards().items() if "face_0" in card.text]
    await club.tap(label)
    assert [each.emoji.id for each in controls_of(club.board()) if each.emoji] == [emoji.id]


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
    assert "8 MiB" in text_of(await upload(club, file=("list.txt", b"a" * (MOST_BYTES + 1))))
    assert stored(club) == {"spanish": SPANISH}


async def test_the_twenty_sixth_list_waits_until_there_is_room(club):
    waiting = await upload(club, "late")
    for number in range(25):
        club.sql(
            "INSERT INTO packs (guild_id, name, pairs) VALUES (?, ?, ?)",
            club.guild.id,
            f"n{number}",
            json.dumps(SPANISH),
        )
    assert "25 packs" in text_of(await upload(club, "more"))
    assert "25 packs" in text_of(await press(club, waiting, "Save"))
    await add(club, "n3")
    assert len(await suggested(club, "pelman start", "pack")) == 25
    assert await suggested(club, "pelman start", "pack", "N24") == ["n24"]
    await remove(club, "n3")
    assert "Saved" in text_of(await press(club, waiting, "Save"))


async def test_removing_asks_first_and_the_list_comes_back_from_the_file(club):
    awkward = (("front", "back"), ('"hi", he said', "a;b"), ("# one", "sep=,"), *SPANISH)
    club.sql(
        "INSERT INTO packs (guild_id, name, pairs) VALUES (?, 'spanish', ?)",
        club.guild.id,
        json.dumps(awkward),
    )
    assert "It has: `spanish`" in text_of(await admin(club, "remove-pack", "french"))
    asked = await admin(club, "remove-pack", "Spanish")
    assert "**17 pairs**" in text_of(asked)
    assert copy_in(club, asked) == ("spanish.txt", awkward)
    await press(club, asked, "Cancel")
    assert stored(club) == {"spanish": awkward}
    removed = await remove(club)
    assert stored(club) == {}
    assert "no word lists" in text_of(await admin(club, "remove-pack"))
    data = club.picture(removed.response.message)
    await press(club, await upload(club, file=("spanish.txt", data)), "Save")
    assert stored(club) == {"spanish": awkward}


async def test_the_default_pack_must_exist_and_cannot_be_removed(club):
    async def set_defaults(text):
        return text_of(await club.mod.slash(club.channel, "pelman-admin settings", defaults=text))

    assert "no pack of that name" in await set_defaults("pack: spanish")
    await add(club)
    assert "pack: spanish" in await set_defaults("pack: Spanish")
    assert "default pack" in text_of(await admin(club, "remove-pack"))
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
    assert "has expired" in text_of(await press(club, first, "Save"))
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
    seen = await club.ada.slash(club.channel, "pelman-admin pack", name="spanish")
    assert all("Manage Server" in text_of(each) for each in (added, removed, seen))
    assert stored(club) == {"spanish": SPANISH}
    assert club.sql("SELECT * FROM pack_drafts") == []


async def test_an_admin_who_has_lost_manage_server_can_use_no_button(club):
    await add(club)
    new, changed = await upload(club, "other"), await upload(club, pairs=(*SPANISH[:3], *NEW))
    asked, page = await admin(club, "remove-pack"), await admin(club, "pack")
    form = await admin(club, "add-pack")
    club.env.backend.get_member(club.guild.id, club.mod.id).role_ids.clear()
    for shown, label in [
        (new, "Save"), (changed, "Add"), (changed, "Replace"), (asked, "Remove"), (page, "Edit"),
        (page, "Download"), (page, "Next"),
    ]:  # fmt: skip
        assert "Manage Server" in text_of(await press(club, shown, label)), label
    assert "Manage Server" in text_of(await club.mod.submit_modal(form, {"pairs": "a = b"}))
    assert stored(club) == {"spanish": SPANISH}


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

    def read_after_the_flip(*arguments, **options):
        asyncio.run_coroutine_threadsafe(wait_for_the_flip(), loop).result(timeout=30)
        return read_file(*arguments, **options)

    monkeypatch.setattr("bot.uploads.word_lists.drafts.read_file", read_after_the_flip)
    async with club.together():
        shown = await upload(club)
        await club.mover().send(club.channel, label)
    assert "**14 pairs**" in text_of(shown)
