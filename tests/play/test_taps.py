"""Playing by the keys of a picture or text board, and by the cards of a button board."""

import re
from random import Random

import pytest
from discord import ButtonStyle, InteractionType
from simcord import BackendError

from bot.discord_ui.board.keys import keys
from bot.discord_ui.message import Post, button
from bot.game.cards import PICTURES, Picture
from bot.game.layouts import Layout, lay_out
from bot.game.options import IN_ROWS, Options
from bot.game.view import View
from bot.store import games, tables
from bot.store.database import StoreError
from bot.store.tables import ChosenRow
from bot.text.cards import short_name
from tests.club import controls_of, files_on, labels_of, text_of

BOARDS = [{"pack": "mini"}, {"pack": "mini", "board": "text"}, {"board": "buttons", "pairs": 6}]
each_board = pytest.mark.parametrize("options", BOARDS, ids=["picture", "text", "buttons"])
unhurried = pytest.mark.club(min_reveal_seconds=3)


def face_up(club):
    return re.findall(r"\*\*([A-Z]\d+)\*\*", club.board().content)


def lines_of(message):
    rows = (row.children for row in message.components if hasattr(row, "children"))
    return [" ".join(each.label for each in row) for row in rows]


def card(club, label):
    return next(each for each in controls_of(club.board()) if each.custom_id.endswith(f":{label}"))


def highlighted(club):
    return [each.label for each in controls_of(club.board()) if each.style is ButtonStyle.success]


def flips(club):
    return club.sql("SELECT count(*) FROM actions WHERE action LIKE '[\"flip\"%'")[0][0]


def channel_requests(club):
    return sum(request.path.startswith("/channels") for request in club.env.http_requests)


def private_messages(club, member):
    """Those that answer a tap."""
    history = club.channel.history(viewer=member)
    answers = (each for each in history if each.flags.ephemeral)
    return [each for each in answers if each.interaction_metadata.type is InteractionType.component]


def waiting(club):
    return club.bo if club.mover() is club.ada else club.ada


@each_board
async def test_a_whole_game_is_tapped_across_a_restart(club, options):
    await club.deal(**options)
    turns = 0
    while not club.over():
        mover = club.mover()
        for label in club.pair(matching=turns not in (0, 3)):
            await club.tap(label, mover)
        turns += 1
        if turns == 2:
            await club.restart()
    assert club.said() == [club.board()]
    assert "wins" in club.board().content or "share" in club.board().content


@each_board
async def test_tapped_flips_and_their_timers_make_no_request_to_the_channel(club, options):
    await club.deal(**options)
    before, mover = channel_requests(club), club.mover()
    for label in club.pair(matching=False):
        await club.tap(label, mover)
    assert len(face_up(club)) == 2
    await club.wait(6)
    assert (face_up(club), channel_requests(club)) == ([], before)


@each_board
async def test_a_computer_answers_a_tapped_turn_through_the_same_tap(club, options):
    await club.deal(club.ada, computers=1, level="easy", **options)
    while not club.mover():
        await club.wait(1)
    before, made = channel_requests(club), flips(club)
    for label in club.pair(matching=False):
        await club.tap(label, club.ada)
    await club.wait(1)
    assert flips(club) >= made + 4
    assert channel_requests(club) == before


@each_board
async def test_tapping_and_typing_mix_within_a_turn(club, options):
    await club.deal(club.ada, **options)
    await club.tap("A1")
    await club.ada.send(club.channel, "b2")
    assert face_up(club) == ["A1", "B2"]
    await club.ada.send(club.channel, "b1")
    await club.tap("A3")
    assert face_up(club) == ["B1", "A3"]


@each_board
async def test_only_someone_with_no_seat_gets_a_message_for_a_tap(club, options):
    await club.deal(**options)
    before = club.board()
    first = controls_of(before)[-2].custom_id
    result = await club.cy.click(before, custom_id=first)
    assert result.response.ephemeral and text_of(result).startswith("You have no seat")
    await waiting(club).click(before, custom_id=first)
    assert private_messages(club, waiting(club)) == []
    assert (club.board().content, highlighted(club), flips(club)) == (before.content, [], 0)


async def test_a_double_tap_on_a_missed_card_does_not_begin_the_next_turn(club):
    await club.deal(club.ada, board="buttons")
    first, second = club.pair(matching=False)
    await club.tap(first)
    async with club.together():
        for _ in range(2):
            await club.tap(second, club.ada)
    assert (flips(club), face_up(club)) == (2, [first, second])
    assert private_messages(club, club.ada) == []


async def test_a_missed_card_begins_the_next_turn_once_it_has_been_seen(club):
    await club.deal(board="buttons")
    mover, (first, second) = club.mover(), club.pair(matching=False)
    await club.tap(first, mover)
    await club.tap(second, mover)
    await club.tap(second)
    assert face_up(club) == [second]


@pytest.mark.parametrize(("seconds", "made"), [(0.3, 2), (0.4, 3)])
async def test_the_same_card_again_is_a_repeat_only_just_after_it_was_shown(club, seconds, made):
    await club.deal(club.ada, board="buttons")
    first, second = club.pair(matching=False)
    await club.tap(first)
    await club.tap(second)
    await club.wait(seconds)
    await club.tap(second)
    assert flips(club) == made


async def test_a_double_tap_on_deal_turns_no_card(club):
    await club.lobby(club.ada, board="buttons")
    await club.ada.click(club.board(), label="Deal")
    await club.wait(0.3)
    await club.tap("A3")
    assert (flips(club), private_messages(club, club.ada)) == (0, [])
    await club.wait(0.1)
    await club.tap("A3")
    assert face_up(club) == ["A3"]


async def test_a_tap_on_the_board_that_a_ping_replaces_counts(club):
    await club.deal(board="buttons")
    old, mover = club.board(), club.mover()
    club.env.inject_error("DELETE", "/channels/*/messages/*", status=403, code=50013)
    await club.wait(20)
    assert club.boards()[0].id == old.id != club.board().id
    await mover.click(old, label="A1")
    assert (face_up(club), private_messages(club, mover)) == (["A1"], [])


async def test_taps_after_one_that_failed_are_held_back_until_the_player_can_have_seen_it(club):
    await club.deal(club.ada, pack="mini")
    await club.match()
    await club.wait(6)
    [gap, _] = (label for label in club.cards() if label not in club.face_down())
    first, second = club.pair()
    for label in (gap, first, second):
        await club.tap(label)
        await club.wait(0.3)
    assert flips(club) == 1
    await club.wait(1)
    await club.tap(gap)
    assert f"{gap} has already been taken" in club.board().content
    await club.wait(1)
    await club.tap(first)
    assert face_up(club) == [first]


async def test_a_tap_just_before_the_turn_is_explained_and_the_next_ones_are_played(club):
    await club.deal(board="buttons")
    other = waiting(club)
    await club.tap("F1", other)
    await club.miss()
    assert "before your turn" in club.board().content
    for _ in range(2):
        for label in club.pair():
            await club.tap(label, other)
    assert flips(club) == 5


@pytest.mark.parametrize("options", [{"board": "buttons"}, {}], ids=["buttons", "keys"])
@pytest.mark.parametrize("cause", ["reminder", "command", "chat"])
async def test_a_tap_just_after_the_board_moved_past_chat_turns_no_card(club, options, cause):
    await club.deal(**options)
    old, mover = club.board(), club.mover()
    for _ in range(9 if cause == "chat" else 1):
        await club.cy.send(club.channel, "go on")
    if cause == "command":
        await club.say(club.cy, "board")
    while club.board().id == old.id:
        await club.wait(0.5)
    await club.tap("B2", mover)
    assert flips(club) == 0 and "board moved" in club.board().content
    await club.wait(1.1)
    await club.tap("B2", mover)
    assert face_up(club) == ["B2"]


async def test_the_board_stays_for_a_mover_who_has_chosen_a_row(club):
    await club.deal()
    board = club.board()
    await club.mover().click(board, label="B")
    for _ in range(9):
        await club.cy.send(club.channel, "go on")
    await club.wait(40)
    assert club.board().id == board.id


async def test_a_row_may_be_chosen_before_the_turn(club):
    await club.deal()
    other = waiting(club)
    await other.click(club.board(), label="D")
    await club.miss()
    await other.click(club.board(), label="9")
    assert face_up(club) == ["D9"]


async def test_private_refusals_from_the_lobby_are_deleted_at_the_deal(club):
    await club.lobby()
    refusal = (await club.press(club.cy, "deal")).response
    assert refusal.id in [each.id for each in club.channel.history(viewer=club.cy)]
    await club.press(club.ada, "deal")
    assert [each.id for each in club.channel.history(viewer=club.cy)][-1:] == [club.board().id]
    assert refusal.id not in [each.id for each in club.channel.history(viewer=club.cy)]


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("decks", [1, 2, 4])
def test_the_keys_of_every_table_fit_five_rows_of_four_and_reach_every_card(layout, decks):
    drawing = "\n".join(["#" * 20] * 2 + ["#" * 12])
    cards = 52 if layout is Layout.CUSTOM else 54 * (decks if layout in IN_ROWS else min(decks, 2))
    view = View.undealt(Options(), lay_out(layout, cards, drawing, Random(0)))

    def shown(chosen):
        others = [button("Solve", "solve"), button("More", "more")]
        rows = Post("", keys(1, view, chosen, others)).rows
        assert len(rows) <= 5 and max(map(len, rows)) <= 4
        return [key.custom_id.split(":")[1:] for row in rows for key in row]

    for label in view.spread.index:
        assert ["letter", "1", label.row] in shown(None)
        numbers = shown(ChosenRow(label.row, 0))
        for *_, first in (each for each in shown(ChosenRow(label.row, 0)) if len(each) == 4):
            numbers += shown(ChosenRow(label.row, 0, int(first)))
        assert ["number", "1", str(label.column)] in numbers


async def test_the_classic_keys_stay_in_their_positions(club):
    await club.deal()
    keys = ["A B C D", "1 2 3 4", "5 6 7 8", "9 10 11 12", "13 More"]
    for _ in range(5):
        assert lines_of(club.board()) == keys
        await club.match()
    assert not any(each.disabled for each in controls_of(club.board()))


async def test_each_player_keeps_their_own_row_also_across_a_restart(club):
    await club.deal()
    first, second = club.mover(), waiting(club)
    await first.click(club.board(), label="1")
    assert "letter first" in club.board().content
    cards = club.cards()
    other = next(n for n in range(2, 14) if cards[f"C{n}"].rank != cards["C1"].rank)
    await club.tap("C1", first)
    assert highlighted(club) == ["C"]
    await first.click(club.board(), label=str(other))
    assert (face_up(club), highlighted(club)) == (["C1", f"C{other}"], [])
    await second.send(club.channel, f"c1 c{other}")
    await club.restart()
    assert highlighted(club) == ["C"]
    await first.click(club.board(), label="13")
    assert face_up(club) == ["C13"]


async def test_a_number_uses_a_letter_that_the_message_does_not_show_yet(club):
    await club.deal()
    mover, board = club.mover(), club.board()
    await mover.click(board, label="A")
    async with club.together():
        await mover.click(board, label="D")
        await mover.click(board, label="9")
    assert face_up(club) == ["D9"]


async def test_a_letter_keeps_the_picture_that_is_already_there(club):
    await club.deal()
    [before] = club.board().attachments
    await club.mover().click(club.board(), label="B")
    assert ([each.id for each in club.board().attachments], highlighted(club)) == (
        [before.id],
        ["B"],
    )


async def test_the_largest_table_shows_letters_and_numbers_in_turn(club):
    await club.deal(decks=4, jokers=True, mode="show")
    mover, last, letters = club.mover(), club.face_down()[-1], labels_of(club.board())
    assert "1" not in letters
    for key in ("A", "‹ A", last[0]):
        await mover.click(club.board(), label=key)
        await club.wait(0.4)
    if later := [label for label in labels_of(club.board()) if label.endswith("›")]:
        await mover.click(club.board(), label=later[0])
        await club.wait(0.4)
    await mover.click(club.board(), label=last[1:])
    assert (face_up(club), labels_of(club.board())) == ([last], letters)


async def test_a_button_shows_its_cards_face_and_whether_it_matched(club):
    await club.deal(club.ada, board="buttons", pack="mini")
    assert lines_of(club.board()) == [*(f"{r}1 {r}2 {r}3 {r}4" for r in "ABCD"), "More"]
    assert club.board().attachments == []
    for matching, style in [(False, ButtonStyle.primary), (True, ButtonStyle.success)]:
        first, second = club.pair(matching=matching)
        await club.tap(first)
        assert card(club, first).style is ButtonStyle.primary
        assert re.fullmatch("[JQKA][♣♦♥♠]", card(club, first).label)
        assert re.search(rf"{first}\*\* \w+ of \w+", club.board().content)  # for screen readers
        await club.tap(second)
        assert card(club, first).style is card(club, second).style is style
    await club.wait(6)
    assert (card(club, first).label, card(club, first).disabled) == ("·", True)


async def test_buttons_deal_twelve_pairs_of_emoji(club):
    await club.deal(board="buttons")
    assert lines_of(club.board())[-2:] == ["F1 F2 F3 F4", "More"]
    assert club.board().flags.components_v2
    await club.tap("B3")
    assert str(card(club, "B3").emoji) == short_name(club.cards()["B3"])
    await club.tap(
        next(label for label, each in club.cards().items() if each != club.cards()["B3"])
    )
    assert card(club, "B3").style is ButtonStyle.secondary  # red would hide the crab
    assert len({short_name(Picture(name)) for name in PICTURES}) == len(PICTURES)


@unhurried
async def test_the_next_card_appears_at_once_beside_a_miss_that_keeps_its_time(club):
    await club.deal(board="buttons")
    mover, pair, before = club.mover(), club.pair(matching=False), channel_requests(club)
    for label in pair:
        await club.tap(label, mover)
    assert not (await club.tap("E4")).deferred
    missed, opened = club.board().content.splitlines()[1:3]
    assert missed.startswith(f"❌ {mover.name}: **{pair[0]}**") and opened.startswith("👀 **E4**")
    await club.wait(2.9)
    assert all(card(club, label).emoji for label in (*pair, "E4"))
    await club.wait(0.1)
    assert (face_up(club), channel_requests(club)) == (["E4"], before)
    assert card(club, pair[0]).label == pair[0]


@unhurried
async def test_a_quick_run_has_several_green_pairs_up_and_is_cheered(club):
    await club.deal(board="buttons")
    mover = club.mover()
    for _ in range(5):
        for label in club.pair():
            await club.tap(label, mover)
            await club.wait(1 / 3)
    assert (club.mover(), flips(club)) == (mover, 10)
    assert len(highlighted(club)) >= 8 and "🔥 5 pairs in a row!" in club.board().content


async def test_a_button_game_ends_in_a_summary_with_its_picture(club):
    await club.deal(board="buttons", pairs=4)
    board = club.board()
    await club.play_out(misses=1)
    assert (club.board().id, len(files_on(club.board()))) == (board.id, 1)


async def test_a_summary_whose_picture_an_edit_cannot_add_is_posted_again(club):
    await club.deal(board="buttons", pairs=4)
    for _ in range(3):
        await club.match()
    board = club.board()
    await club.wait(6)
    edit = club.env.backend.edit_message

    def refuse_gallery(*arguments, **fields):
        if "'type': 12" in repr((arguments, fields)):
            raise BackendError(400, 50035, "Invalid Form Body")
        return edit(*arguments, **fields)

    club.env.backend.edit_message = refuse_gallery
    await club.play_out()
    [summary] = club.said()
    assert summary.id != board.id and len(files_on(summary)) == 1


async def test_after_its_token_expires_the_board_uses_the_channel(club):
    await club.deal(board="buttons", turn_seconds=600)
    await club.tap("A1")
    await club.wait(600)
    mover = club.mover()
    await club.wait(400)
    await mover.send(club.channel, "b2")
    assert face_up(club) == ["B2"]


async def test_chat_moves_the_board_down_between_turns_and_not_between_two_taps(club):
    await club.deal(board="buttons")
    board, mover, (first, second) = club.board(), club.mover(), club.pair(matching=False)
    for _ in range(6):
        await club.cy.send(club.channel, "chat")
    await club.tap(first, mover)
    assert club.board().id == board.id
    await club.tap(second, mover)
    assert club.boards() == [club.channel.history()[-1]]


async def test_more_has_the_scores_the_rules_and_the_ways_out(club):
    await club.deal(club.ada, club.bo, club.cy, pack="mini")
    await club.match()
    panel = (await club.press(club.ada, "more")).response
    assert panel.ephemeral
    assert "7 pairs left" in panel.content
    assert all(f"**{name}** · " in panel.content for name in ("Ada", "Bo", "Cy"))
    assert panel.content.splitlines()[0] == f"**{club.mover().name}** · 1 point"
    assert "How to play" in text_of(await club.ada.click(panel, label="Rules"))
    await club.ada.click(panel, label="Leave the game")
    assert "counts as a loss" in panel.content and "left the table" not in club.board().content
    await club.ada.click(panel, label="Stay")
    await club.ada.click(panel, label="Leave the game")
    await club.ada.click(panel, label="Leave")
    await club.wait(6)
    assert "Ada left the table.\nBo is the host now." in club.board().content
    for member in (club.bo, club.cy):
        await member.click((await club.press(member, "more")).response, label="Vote to stop")
    assert club.over()


async def test_more_offers_a_spectator_the_rules_and_the_next_game(club):
    await club.deal()
    assert labels_of((await club.press(club.cy, "more")).response) == [
        "Rules",
        "Play next game",
        "Start a party",
    ]


async def after_a_failed_tap(club):
    """Ada plays alone, and has just tapped a gap. Returns a pair that is still on the table."""
    await club.deal(club.ada, pack="mini")
    taken = club.pair()
    await club.match()
    await club.wait(6)
    await club.tap(taken[0])
    return club.pair()


async def test_a_letter_does_not_hide_why_the_taps_after_it_are_ignored(club):
    first, _ = await after_a_failed_tap(club)
    await club.tap(first)
    assert flips(club) == 1 and "has already been taken" in club.board().content


async def test_the_time_to_tap_a_letter_is_not_a_pause(club):
    for key in "".join(await after_a_failed_tap(club)):
        await club.wait(0.55)
        await club.ada.click(club.board(), label=key)
    assert flips(club) == 1


async def test_after_a_pause_a_letter_and_a_number_are_played_at_once(club):
    first, _ = await after_a_failed_tap(club)
    await club.wait(1)
    await club.tap(first)
    assert face_up(club) == [first]


@pytest.mark.parametrize(
    ("module", "name", "key"), [(tables, "save_chosen_rows", "B"), (games, "append", "2")]
)
async def test_a_key_that_was_not_saved_can_be_tapped_again(club, monkeypatch, module, name, key):
    async def fail(*_):
        raise StoreError("database_failed")

    await club.deal(club.ada)
    for each in "B2":
        if each == key:
            with monkeypatch.context() as patch:
                patch.setattr(module, name, fail)
                await club.ada.click(club.board(), label=key)
        await club.ada.click(club.board(), label=each)
    assert face_up(club) == ["B2"]


async def test_a_double_tap_on_a_letter_does_not_hit_the_number_that_replaces_it(club):
    await club.deal(club.ada, decks=4)
    await club.ada.click(club.board(), label="A")
    await club.wait(0.3)
    await club.ada.click(club.board(), label="1")
    assert flips(club) == 0 and "board moved" in club.board().content
    await club.wait(1)
    await club.ada.click(club.board(), label="5")
    assert face_up(club) == ["A5"]


async def test_a_tap_just_after_the_board_moved_past_a_private_message_turns_no_card(club):
    await club.deal(board="buttons")
    mover = club.mover()
    await club.press(mover, "more")
    await club.wait(20)
    await club.tap("B2", mover)
    assert flips(club) == 0 and "board moved" in club.board().content
