"""Games with a server's own packs."""

import pytest

from bot.store import games
from tests.club import control, controls_of, labels_of, text_of
from tests.packs.lists import SPANISH, add, add_emoji, remove


def button_of(club, label):
    return next(c for c in controls_of(club.board()) if c.custom_id.endswith(f":{label}"))


def label_of(club, text):
    return next(label for label, card in club.cards().items() if card.text == text)


async def choose(club, shown, action, value):
    message = shown.response
    ids = (c.custom_id for c in controls_of(message) if value in [o.value for o in c.options])
    custom_id = next(each for each in ids if each.split(":")[1] == action)
    return await club.ada.select(message, [value], custom_id=custom_id)


async def test_a_word_matches_its_meaning_and_the_game_counts(club):
    await add(club, pairs=SPANISH[:5])
    await club.deal(pack="Spanish")
    assert len(club.face_down()) == 10
    assert not club.board().attachments
    for text in ("dog", "gato"):
        await club.tap(label_of(club, text))
    assert "❌" in club.board().content
    for text in ("perro", "dog"):
        await club.tap(label_of(club, text))
    assert "✅" in club.board().content
    assert button_of(club, label_of(club, "perro")).label.strip("\u2800") == "perro"
    await club.play_out()
    assert club.sql("SELECT sum(points) FROM results") == [(5,)]
    assert not control(club.board(), "replay")


async def test_nothing_on_a_board_depends_on_a_face_down_word(club):
    await add(club)
    await club.deal(pack="spanish")
    await club.tap("A1")
    sent = club.board().content + str([each.to_dict() for each in club.board().components])
    hidden = [card.text for label, card in club.cards().items() if label != "A1"]
    assert [text for text in hidden if f" {text}" in sent or f"'{text}" in sent] == []


async def test_a_long_side_is_short_on_its_button_and_whole_and_harmless_in_the_text(club):
    side = "@everyone <@1> **bold** ||x|| https://example.com " + "very " * 28 + "long"
    await add(club, pairs=((side, "_" * 200), *SPANISH[:3]))
    await club.deal(pack="spanish")
    for text in (side, "_" * 200):
        await club.tap(label_of(club, text))
    assert button_of(club, label_of(club, side)).label == "@everyone <@…"
    content = club.board().content
    assert side in content.replace("\\", "").replace("\u200b", "")
    assert not any(markup in content for markup in ("@everyone", "<@1>", "**bold", "||", "://"))


@pytest.mark.parametrize("pack", ["spanish", "emoji"])
async def test_a_perfect_computer_takes_every_pair_that_it_has_seen(club, pack):
    await add(club)
    await add_emoji(club, 12)
    await club.deal(club.ada, pack=pack, computers=1, level="perfect")
    for _ in range(300):
        if club.over():
            break
        if club.mover() and len(club.face_down()) > 4:
            await club.miss()
        elif club.mover():
            await club.match()
        await club.wait(3)
    [(game_id,)] = club.sql("SELECT id FROM games WHERE ended_at NOT NULL")
    *_, game = (await games.load(club.env.bot.services.db, game_id, club.guild.id)).replay()
    tally = game.seats[1].total
    assert tally.recalled == tally.chances > 4


async def test_each_round_draws_afresh_and_a_game_outlives_its_pack_and_a_restart(club):
    async def next_round():
        for _ in range(4):
            await club.match()
        await club.wait(30)
        return {card.text for card in club.cards().values()}

    await add(club)
    await club.deal(pack="spanish", pairs=4, rounds=3)
    first = {card.text for card in club.cards().values()}
    second = await next_round()
    assert second != first
    await remove(club)
    await club.restart()
    assert await next_round() == second
    await club.play_out()
    assert "no pack of that name" in text_of(await club.press(club.ada, "rematch"))


async def test_a_lobby_whose_pack_is_removed_can_choose_another(club):
    await add(club)
    await add(club, "small", SPANISH[:5])
    await club.lobby(pack="spanish")
    await remove(club)
    assert "no pack of that name" in text_of(await club.press(club.ada, "deal"))
    panel = await choose(club, await club.press(club.ada, "options"), "option", "pack")
    panel = await choose(club, panel, "value", "small")
    assert "10 cards" in club.board().content
    panel = await choose(club, await choose(club, panel, "option", "pairs"), "value", "8")
    assert "Use `pairs: 5`" in text_of(panel)
    await club.press(club.ada, "deal")
    assert len(club.face_down()) == 10


async def test_the_lobby_offers_all_of_twenty_five_lists(club):
    await add(club, "z")
    for number in range(24):
        club.sql(
            "INSERT INTO packs (guild_id, name, pairs)"
            " SELECT guild_id, ?, pairs FROM packs LIMIT 1",
            f"n{number}",
        )
    await club.lobby()
    panel = await choose(club, await club.press(club.ada, "options"), "option", "pack")
    await choose(club, panel, "value", "z")
    assert "word list `z`" in club.board().content


async def test_more_pairs_than_a_list_has_are_refused(club):
    await add(club, pairs=(*SPANISH[:5], ("dog", "can")))
    assert "Use `pairs: 5`" in await club.say(club.ada, "start", pack="spanish", pairs=6)
    assert club.boards() == []


async def test_only_emoji_that_the_bot_may_show_are_dealt(club):
    emoji = await add_emoji(club, 5)
    emoji[0].available = False
    emoji[1].role_ids = [club.guild.create_role("Patrons").id]
    await club.restart()
    refusal = await club.say(club.ada, "start", pack="emoji")
    assert "at least 4" in refusal
    assert "there are 3" in refusal
    usable = {each.id for each in emoji[2:]} | {club.guild.create_emoji("wave").id}
    await club.env.settle()
    await club.deal(pack="emoji")
    assert {card.id for card in club.cards().values()} == usable
    await club.tap("A1")
    assert button_of(club, "A1").emoji.id == club.cards()["A1"].id
    assert str(club.cards()["A1"]) in club.board().content


async def test_a_deleted_emoji_is_shown_by_its_name(club):
    await add_emoji(club, 4)
    await club.deal(pack="emoji", rounds=2)
    card = club.cards()["A1"]
    club.env.backend.delete_emoji(club.guild.id, card.id)
    await club.env.settle()
    await club.tap("A1")
    assert (button_of(club, "A1").emoji, button_of(club, "A1").label) == (None, "fac…")
    assert card.name.replace("_", "\\_") in club.board().content
    await club.tap(next(at for at, other in club.cards().items() if other == card and at != "A1"))
    await club.play_out()
    assert club.sql("SELECT sum(points) FROM results") == [(8,)]


@pytest.mark.parametrize("may_attach", [True, False])
async def test_an_emoji_that_discord_refuses_never_stops_the_board(club, may_attach):
    await add_emoji(club, 4)
    await club.deny(*[] if may_attach else ["attach_files"])
    await club.deal(pack="emoji")
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    club.env.inject_error("PATCH", "/channels/*", status=400, code=50035)
    await club.tap("A1")
    assert "fac…" in labels_of(club.board())
    await club.tap("A2")
    assert button_of(club, "A2").emoji


async def test_a_reopened_lobby_keeps_its_list_and_a_preset_leaves_nothing_of_it(club):
    await add(club, pairs=SPANISH[:5])
    await club.lobby(pack="spanish")
    await club.wait(15 * 60 + 1)
    await club.press(club.bo, "reopen")
    assert "10 cards as buttons (word list `spanish`)" in club.board().content
    answer = await club.bo.select(club.board(), ["quick"])
    assert text_of(answer).endswith("Pack: word list `spanish`")
    assert "16 cards in compact rows" in club.board().content


async def test_reopen_says_when_its_list_is_gone(club):
    await add(club)
    await club.lobby(pack="spanish")
    await club.wait(15 * 60 + 1)
    await remove(club)
    assert "no pack of that name" in text_of(await club.press(club.bo, "reopen"))


async def test_a_packs_name_may_be_typed_with_spaces_and_capitals(club):
    await add(club, "Spanish A1")
    await club.lobby(club.bo, pack="Spanish A1")
    offer = await club.ada.slash(club.channel, "pelman start", pack="Spanish A1")
    await club.ada.click(offer.response, label="Open in a thread")
    [thread] = club.channel.threads
    assert "word list `spanish-a1`" in club.board(thread).content
    assert "`spanish-a1`" in text_of(await club.bo.select(club.board(), ["quick"]))
