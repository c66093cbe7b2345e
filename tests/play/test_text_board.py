import pytest

from bot.text.catalogue import LANGUAGES


def grid(club):
    return club.board().content.split("```")[1].strip("\n").splitlines()


async def test_a_text_board_shows_cards_gaps_and_the_open_card(club):
    await club.deal(board="text")
    assert grid(club) == [
        line for row in "ABCD" for line in (f"{row}  1  2  3  4  5  6  7", "   8  9 10 11 12 13")
    ]
    taken = club.pair()
    await club.match()
    opened = club.face_down()[-1]
    await club.mover().send(club.channel, opened)
    assert [sum(line.count(mark) for line in grid(club)) for mark in ".*"] == [2, 1]
    assert set(club.cards()) - set(club.face_down()) == {*taken, opened}
    assert f"**{opened}** " in club.board().content
    assert not club.board().attachments


@pytest.mark.parametrize(
    "options",
    [{"pack": "mini"}, {"pack": "pictures", "layout": "heart"}, {"pack": "mini", "mode": "show"}],
    ids=str,
)
async def test_a_whole_game_is_played_in_text(club, options):
    await club.deal(board="text", **options)
    await club.play_out(misses=2)
    assert not club.board().attachments


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_largest_text_board_fits_a_message_and_a_phone(club, language):
    await club.mod.slash(club.channel, "pelman-admin settings", language=language)
    await club.deny("attach_files")
    players = [club.member(f"p{n}", nick="*_" * 16) for n in range(12)]
    await club.deal(*players, decks=4, jokers=True, mode="show")
    for _ in range(3):
        await club.match()
    assert len(club.face_down()) == 210
    assert max(map(len, grid(club))) <= 28


async def test_the_board_turns_to_text_and_back_with_the_permission(club):
    await club.deal()
    await club.deny("attach_files")
    assert "Attach Files" in club.board().content
    assert not club.board().attachments
    await club.match()
    await club.deny()
    assert len(club.face_down()) == 50
    assert "```" not in club.board().content


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [(403, 400001, "limits uploads"), (400, 20009, "refused its picture")],
)
async def test_the_board_is_text_while_pictures_are_refused(club, status, code, why):
    await club.deal(turn_seconds=600)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await club.match()
    assert why in club.board().content
    await club.wait(300)
    await club.match()
    assert club.board().attachments
