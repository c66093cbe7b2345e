import re
from random import Random

import pytest

from bot.host.backup import back_up
from bot.host.database_file import make_ready
from bot.host.restore import restore
from tests.club import controls_of, open_club, text_of


async def chat(club, lines):
    for _ in range(lines):
        await club.cy.send(club.channel, "go on!")


async def test_the_board_is_edited_until_five_messages_bury_it(club):
    await club.deal()
    first = club.board()
    assert not first.embeds
    assert [attachment.content_type for attachment in first.attachments] == ["image/png"]
    await chat(club, 3)
    await club.miss()
    assert club.boards() == [first]
    assert len(club.board().attachments) == 1
    await chat(club, 2)
    await club.miss()
    assert club.boards() == [club.channel.last_message] != [first]


async def test_a_board_is_replaced_before_it_is_an_hour_old(club):
    await club.deal(turn_seconds=600)
    first = club.board()
    for _ in range(6):
        await club.wait(590)
        await club.miss()
    assert club.boards() == [club.board()] != [first]


async def test_two_cards_make_one_picture_and_no_board_pings(club):
    await club.deal()
    club.env.http_requests.clear()
    await club.miss()
    await club.say(club.cy, "board")
    sent = [r.json for r in club.env.http_requests if r.path.startswith("/channels") and r.json]
    assert [body["allowed_mentions"] for body in sent if "content" in body] == [{"parse": []}] * 2


async def test_the_board_is_summoned_at_most_once_in_fifteen_seconds(club):
    await club.deal()
    await chat(club, 1)
    await club.say(club.cy, "board")
    assert club.boards() == [club.channel.history()[-1]]
    await club.wait(14)
    assert "in 1 second." in await club.say(club.cy, "board")
    await club.wait(1)
    assert "coming to the bottom" in await club.say(club.cy, "board")


async def test_a_deleted_board_comes_back(club):
    await club.deal()
    await club.mover().send(club.channel, "b7")
    await club.mod.delete(club.board())
    assert club.alt().startswith("Face up: B7")


async def test_moves_are_tidied_away_and_chat_is_not(club):
    await club.deal(pack="mini")
    await chat(club, 1)
    await club.play_out(misses=3)
    assert [m.content for m in club.channel.history() if not m.author.bot] == ["go on!"]


async def test_without_manage_messages_moves_stay_and_one_board_remains(club):
    await club.deny("manage_messages")
    await club.deal(pack="mini")
    await club.play_out(misses=3)
    assert len(club.channel.history()) == 3 + 8 + 1
    assert club.said() == [club.board()]


async def test_the_alt_text_names_the_cards(club):
    await club.deal()
    where = {str(card): label for label, card in club.cards().items()}
    await club.mover().send(club.channel, f"{where['Qh']} {where['7c']}")
    assert club.alt().startswith(
        f"Face up: {where['Qh']} queen of hearts; {where['7c']} 7 of clubs."
    )
    assert set(club.face_down()) == set(where.values()) - {where["Qh"], where["7c"]}


@pytest.mark.parametrize(
    "name",
    ["@everyone", "**x**", "https://a.bc/d", "<@1> <#2>", "\u202eאבג", "a\nb", "# `x`", "1. x"],
)
async def test_a_name_stays_text(club, name):
    await club.deal(club.ada, club.member("odd", nick=name))
    shown = re.search(r" · Ada \*\*0\*\*(?: · |\n-# )(.+) \*\*0\*\*$", club.board().content)[1]
    assert not re.search(r"(?<!\\)[*`#<]|@\w|://|^1\. |\u202e", shown)
    assert ("\u2068" in shown) == ("א" in name)


class Stacked(Random):
    """Shuffles all but the first four cards in its own way."""

    def __init__(self, way):
        super().__init__(0)
        self.way = way

    def shuffle(self, cards):
        cards[4:] = Random(self.way).sample(cards[4:], len(cards) - 4)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"board": "text"},
        {"board": "buttons", "pack": "mini"},
        {"mode": "show"},
        {"layout": "spaghetti"},
    ],
)
async def test_games_that_differ_only_face_down_send_the_same(tmp_path, options):
    async def everything_sent(way):
        async with open_club(tmp_path / f"{way}.db", rng=Stacked(way)) as club:
            await club.deal(matching="colour", **options)
            seen = []
            for typed in ["a1", "a2", "a1 a4", "a1"]:
                mover = club.mover()
                await mover.send(club.channel, typed)
                seen.append(text_of(await club.press(mover, "more")))
                if options.get("board") != "buttons":
                    await club.mover().click(club.board(), label="B")
                seen.append([each.to_dict() for each in controls_of(club.board())])
                seen.append(await mover.autocomplete(club.channel, "pelman flip", "cards", "c"))
                seen.append(club.board().attachments and club.picture())
            requests = [(r.method, r.path, r.json) for r in club.env.http_requests]
            return club.cards(), seen, re.sub(r"'nonce': '?\d+", "", repr(requests))

    (cards, *sent), (other_cards, *other_sent) = await everything_sent(1), await everything_sent(2)
    assert cards != other_cards
    assert sent == other_sent


async def test_moves_are_deleted_early_if_that_keeps_the_board_on_the_screen(club):
    await club.deal()
    board, mover = club.board(), club.mover()
    await chat(club, 1)
    await mover.send(
        club.channel, "a99"
    )  # it gets a hint, and the two take up the last of the room
    await mover.send(club.channel, "a1")
    assert club.board().id == board.id
    assert [m.content for m in club.channel.history() if not m.author.bot] == ["go on!"]


async def test_chat_alone_moves_a_buried_board_once_in_a_turn(club):
    await club.deal(turn_seconds=600)
    for moves in (True, False):
        board = club.board()
        await chat(club, 6)
        await club.wait(2)
        assert (club.board().id != board.id) is moves


async def test_a_hint_is_not_saved_and_goes_when_the_bot_stops(club):
    await club.deal()
    stored = club.sql("SELECT * FROM messages")
    await club.mover().send(club.channel, "z9")
    assert len(club.said()) == 2 and club.sql("SELECT * FROM messages") == stored
    await club.restart()
    assert club.said() == [club.board()]


async def test_the_first_board_goes_below_an_invitation(club):
    await club.say(club.ada, "start", opponent=club.bo)
    await club.press(club.bo, "join")
    await club.press(club.ada, "deal")
    assert club.boards() == [club.channel.last_message]


@pytest.mark.parametrize("lines", [0, 1])
async def test_the_summary_moves_only_if_chat_lies_below_the_board(club, lines):
    await club.lobby(pack="mini")
    lobby = club.board()
    await club.press(club.ada, "deal")
    await chat(club, lines)
    await club.play_out()
    assert club.boards() == [club.said()[-1]] == [club.channel.history(viewer=club.cy)[-1]]
    assert (club.board() != lobby) == bool(lines)


@pytest.mark.parametrize("notice", ["hint", "ping"])
async def test_a_notice_counts_towards_moving_the_board_down(club, notice):
    await club.deal()
    first = club.board()
    if notice == "hint":
        await chat(club, 3)
        await club.mover().send(club.channel, "z9")
    else:
        await chat(club, 4)
        await club.wait(25)
    await club.say(club.ada, "stop")  # a vote, which redraws the board and is not a move
    assert club.boards() == [club.board()] != [first]


async def test_more_names_the_round_only_if_there_are_several(club):
    for rounds, start in (1, "26 pairs left"), (2, "Round 1 of 2"):
        await club.deal(rounds=rounds)
        assert text_of(await club.press(club.ada, "more")).splitlines()[2].startswith(f"-# {start}")
        await club.say(club.mod, "stop")


async def test_a_restored_lobby_takes_the_place_of_its_button_board(club, tmp_path):
    await club.lobby(board="buttons")
    back_up(club.path, backup := tmp_path / "backup.db")
    await club.press(club.ada, "deal")
    await club.env.bot.close()
    restore(club.path, backup)
    make_ready(club.path)  # as `pelman run` does
    await club.restart()
    [lobby] = club.said()
    assert "2 of 12 seats" in lobby.content


@pytest.mark.club(min_reveal_seconds=3)
@pytest.mark.parametrize(("lines", "most"), [(0, 1.75), (2, 2), (5, 2.5)])
async def test_the_requests_for_a_typed_flip_with_chat_before_each(club, lines, most):
    """Five lines bury the board, so each flip posts one and deletes one."""
    await club.deal()
    cards = club.pair(matching=False)
    club.env.http_requests.clear()
    for _ in range(4):
        mover = club.mover()
        for label in cards:
            await chat(club, lines)
            await mover.send(club.channel, label)
        await club.wait(7)
    assert sum(each.path.startswith("/channels") for each in club.env.http_requests) <= 8 * most
