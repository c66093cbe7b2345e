"""Playing with a server's own pictures."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock

import discord
import pytest
from PIL import ImageStat

from bot.discord_ui import context
from bot.game.cards import OwnPicture
from bot.game.layouts import Layout
from bot.game.options import Board
from bot.records import retention
from bot.store.copies import keep_servers
from tests.club import control, files_on, labels_of, text_of, text_on
from tests.packs.lists import admin, press, remove, upload
from tests.party.guests import Guests
from tests.pictures.files import opened, photographs, zipped
from tests.pictures.steps import PETS, add_pictures, count_pictures
from tests.races.racer import Racer
from tests.tournaments.night import Night

HOUR = 60 * 60
MANY = [f"pet {number}" for number in range(45)]


def jpeg_of(club, card):
    return club.sql("SELECT jpeg FROM pictures WHERE digest = ?", card.digest)[0][0]


def colour(picture, x, y):
    """Around a point, whose place is given as shares of the width and the height."""
    x, y = round(x * picture.width), round(y * picture.height)
    return ImageStat.Stat(picture.crop((x - 2, y - 2, x + 2, y + 2))).mean


def shows(club, picture, card, x, y):
    expected = colour(opened(jpeg_of(club, card)), 0.5, 0.5)
    return colour(opened(picture), x, y) == pytest.approx(expected, abs=12)


def gallery_of(club, message):
    message = getattr(message, "message", message)
    [gallery] = [each for each in message.components if hasattr(each, "items")]
    return club.env.backend.cdn.get(gallery.items[0].media.url)


@pytest.mark.parametrize("options", [{}, {"layout": "spaghetti"}, {"pairs": 40}, {"jokers": True}])
async def test_a_typed_flip_shows_the_picture_in_its_own_colours(club, options):
    await add_pictures(club, MANY)
    await club.deal(club.ada, club.bo, pack="Pets", **options)
    deal = club.dealt()[1]
    spot, card = next(
        (s, c) for s, c in zip(deal.spread.spots, deal.cards, strict=True) if str(c) != "*"
    )
    await club.mover().send(club.channel, str(spot.label))
    assert club.alt().startswith(f"Face up: {spot.label} {card.name}. Face down:")
    assert club.board().attachments[0].filename.endswith(".jpg")
    assert shows(
        club, club.picture(), card, spot.x / deal.spread.width, spot.y / deal.spread.height
    )
    assert len(club.picture()) <= 150 * 1024


async def test_the_default_deal_has_large_cards_and_a_choice_is_kept(club):
    await add_pictures(club, MANY)
    await club.deal(club.ada, pack="pets")
    options = club.dealt()[0]
    assert (options.pairs, options.layout, options.board) == (12, Layout.COMPACT, Board.PICTURE)
    chosen = options.changed({"pairs": 18, "layout": "grid"})
    assert chosen.changed({"rounds": 2}) == replace(chosen, rounds=2)


async def test_the_lobby_can_change_to_the_pack_and_a_rematch_keeps_it(club):
    await add_pictures(club)
    await club.lobby(club.ada)
    panel = (
        await club.ada.click(club.board(), custom_id=control(club.board(), "options"))
    ).response
    for action, value in ("option", "pack"), ("value", "pets"):
        await club.ada.select(panel, [value], custom_id=control(panel, action))
    assert "pictures `pets`" in text_on(club.board())
    await club.press(club.ada, "deal")
    await club.tap("A1")
    await club.mover().send(club.channel, "a2")
    await club.restart()
    await club.play_out()
    await club.press(club.ada, "rematch")
    assert {card.name for card in club.cards().values()} == set(PETS)


async def test_a_text_board_names_a_picture_as_plain_text(club):
    await add_pictures(club, [f"__{name}__ <@1> ||x||" for name in PETS])
    await club.deal(club.ada, pack="pets", board="text")
    await club.miss()
    assert text_on(club.board()).count("\\<@\u200b1\\> \\|\\|x\\|\\|") == 2


async def test_a_button_board_has_a_picture_of_one_size_from_its_first_post(club):
    await add_pictures(club)
    await club.deal(club.ada, pack="pets", board="buttons")
    empty = gallery_of(club, club.board())
    await club.tap("B2")
    card, picture = club.cards()["B2"], gallery_of(club, club.board())
    assert opened(picture).size == opened(empty).size
    assert shows(club, picture, card, 0.293, 0.51)
    assert card.name in labels_of(club.board())
    await club.tap("A1")
    await club.play_out()


@pytest.mark.parametrize("board", ["picture", "buttons"])
async def test_nothing_sent_depends_on_a_card_that_is_face_down(club, board):
    await add_pictures(club)
    seen = set()
    for seed, name in (100, "one"), (200, "two"):
        files = photographs(["Rex"]) | photographs([name + each for each in "abc"], seed)
        await press(club, await upload(club, name, file=("a.zip", zipped(files))), "Save")
        await club.deal(club.ada, pack=name, board=board)
        first = next(label for label, card in club.cards().items() if card.name == "Rex")
        seen.add(club.picture() if board == "picture" else gallery_of(club, club.board()))
        await club.tap(first)
        assert name not in str([files_on(club.board()), labels_of(club.board())])
        await club.say(club.ada, "stop")
    assert len(seen) == 1


async def test_without_attach_files_the_buttons_still_have_names(club):
    await add_pictures(club)
    await club.deny("attach_files")
    await club.deal(club.ada, pack="pets", board="buttons")
    await club.tap("A1")
    assert club.cards()["A1"].name in labels_of(club.board())


async def test_a_game_keeps_the_pictures_of_a_removed_pack_until_it_ends(club):
    await add_pictures(club)
    await club.deal(club.ada, pack="pets", pairs=4, rounds=2)
    await remove(club, "pets")
    assert count_pictures(club) == 4
    await club.restart()
    await club.miss()
    assert opened(club.picture()).format == "JPEG"
    await club.play_out()
    await club.restart(downtime=HOUR)
    assert count_pictures(club) == 0


async def test_a_race_keeps_its_pictures_for_those_who_have_not_begun(club):
    await add_pictures(club)
    await club.say(club.ada, "race", pack="pets")
    await remove(club, "pets")
    racer = await Racer(club, club.bo).press(club.board())
    assert files_on(racer.message)[0].startswith("Face up: none")
    await racer.tap("A1")
    [name] = set(racer.labels) & set(PETS)
    [(digest,)] = club.sql(
        "SELECT digest FROM pictures WHERE instr((SELECT deal FROM races), digest || ':' || ?)",
        name,
    )
    expected = colour(
        opened(club.sql("SELECT jpeg FROM pictures WHERE digest = ?", digest)[0][0]), 0.5, 0.5
    )
    assert colour(opened(gallery_of(club, racer.message)), 0.293, 0.51) == pytest.approx(
        expected, abs=12
    )


async def test_a_deferred_board_has_its_picture_if_no_edit_may_add_one(club, monkeypatch):
    await add_pictures(club)
    edit = discord.Interaction.edit_original_response

    async def refuse_gallery(interaction, **fields):
        if fields["attachments"] and not interaction.message:
            raise discord.HTTPException(Mock(status=400), {"code": 50035})
        return await edit(interaction, **fields)

    monkeypatch.setattr(discord.Interaction, "edit_original_response", refuse_gallery)
    monkeypatch.setattr(context, "_MOST_BYTES_IN_FIRST_ANSWER", 0)  # so that it is deferred
    answer = await club.ada.slash(club.channel, "pelman practice", pack="pets")
    racer = Racer(club, club.ada)
    [racer.message] = answer.followups
    empty = gallery_of(club, racer.message)
    await racer.tap("A1")
    assert gallery_of(club, racer.message) != empty


async def test_a_practice_is_played_to_a_result_and_a_review(club):
    await add_pictures(club, PETS[:4])
    racer = await Racer(club, club.ada).run("practice", pack="pets")
    lying = racer.labels[:8]
    while lying:
        first = lying.pop(0)
        for second in lying:
            await racer.tap(first, second)
            if "❌" not in racer.text:
                lying.remove(second)
                break
            await club.wait(7)
    await club.wait(7)
    assert not racer.playing
    assert "↔" not in racer.text
    review = text_of(
        await club.ada.click(racer.message, custom_id=control(racer.message, "review"))
    )
    assert any(name in review for name in PETS)


async def test_a_tournament_takes_the_pack_and_goes_on_if_it_is_removed(club):
    await add_pictures(club, MANY)
    night = Night(club)
    await night.sign_up(4, pack="pets", rounds=2)
    assert "pictures `pets`" in night.text
    await night.start()
    [thread] = night.playing()
    assert len(club.cards(thread)) == 16
    assert {card.name for card in club.cards(thread).values()} <= set(MANY)
    await remove(club, "pets")
    await night.play_round()
    await club.wait(120)
    assert club.dealt(night.playing()[0])[0].pack == "pictures"


async def test_a_tournament_refuses_an_unknown_pack(club):
    assert "no pack of that name" in await club.say(club.mod, "tournament", pack="pets")


async def test_a_servers_deletion_takes_its_pictures(club):
    await add_pictures(club)
    db = club.env.bot.services.db
    await retention.note_removal(db, club.guild.id, 0)
    await retention.purge(db, club.guild.id)
    assert count_pictures(club) == 0


async def test_a_party_shows_each_card_and_outlasts_its_pack(club):
    await add_pictures(club)
    cards = {
        name: OwnPicture(digest, name)
        for name, digest in json.loads(club.sql("SELECT pairs FROM packs")[0][0])
    }
    guests = await Guests(club).start(pack="pets", rounds=2)
    await remove(club, "pets")
    while await guests.to_question():
        [(label, name)] = guests.face_up.items()
        assert shows(club, gallery_of(club, guests.board), cards[name], 0.293, 0.51)
        assert files_on(guests.board)[0].startswith(f"Face up: {label} {name}. Face down:")
        await guests.answer([club.bo])
    await club.restart(downtime=HOUR)
    assert count_pictures(club) == 0


async def test_the_pack_can_be_the_servers_default(club):
    await add_pictures(club)
    changed = await club.mod.slash(
        club.channel, "pelman-admin settings", defaults="pack: pets, layout: heart"
    )
    assert "pack: pets" in text_of(changed)
    await club.deal(club.ada)
    options = club.dealt()[0]
    assert (options.pack, options.pairs, options.layout) == ("pets", 6, Layout.HEART)
    racer = await Racer(club, club.bo).run("practice")
    assert "`pets`" in racer.text
    assert "default pack" in text_of(await admin(club, "remove-pack", "pets"))


@pytest.mark.parametrize(
    ("given", "dealt"), [({}, (24, Layout.COMPACT)), ({"pack": "standard"}, (52, Layout.GRID))]
)
async def test_a_default_pack_brings_its_large_cards_to_no_other(club, given, dealt):
    await add_pictures(club, MANY)
    await club.mod.slash(club.channel, "pelman-admin settings", defaults="pack: pets")
    await club.deal(club.ada, **given)
    options = club.dealt()[0]
    assert (options.cards, options.layout) == dealt


@pytest.mark.parametrize("options", [{"mode": "show"}, {"computers": 1, "layout": "heart"}])
async def test_other_ways_to_play_reach_their_end(club, options):
    await add_pictures(club)
    await club.deal(club.ada, pack="pets", **options)
    await club.play_out()
    assert control(club.board(), "game_details")


@pytest.mark.parametrize(("kept", "count"), [(True, 6), (False, 0)])
async def test_a_copy_for_one_shard_has_the_pictures_of_its_servers(club, tmp_path, kept, count):
    await add_pictures(club)
    await club.env.bot.services.db.copy_to(tmp_path / "copy.db")
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        keep_servers(copy, lambda _: kept)
        assert copy.execute("SELECT count(*) FROM pictures").fetchall() == [(count,)]
