import re

import pytest
from discord import ButtonStyle

from bot.demo.live import LiveEnv
from bot.party.live import live_party
from tests.club import control, files_on, labels_of, text_of
from tests.packs import lists
from tests.party.guests import Guests
from tests.pictures.steps import add_pictures


@pytest.fixture
async def party(club):
    return await Guests(club).start(rounds=1)


async def test_a_party_is_played_to_its_podium_and_counts_once(club):
    party = await Guests(club).start(rounds=2)
    heights = set()
    while await party.to_question():
        heights.add(party.text.count("\n"))
        await party.answer([club.bo, club.ada, club.cy], [club.mod])
        heights.add(party.text.count("\n"))
        assert [party.cards[spot].style for spot in party.face_up] == [ButtonStyle.success] * 2
    assert heights == {3}

    [result] = club.said()
    assert result.content.startswith(f"## 🏆 **<@{club.bo.id}>** wins the party!")
    assert "🥇 **Bo** · 32 points" in result.content  # 7 and 9 questions
    assert [user.id for user in result.mentions] == [club.bo.id]
    assert "1. Bo (32 points); 2. Ada" in files_on(result)[0]
    assert labels_of(result) == ["Rematch", "Standings"]
    assert "**Mo** · 0 points 👈" in text_of(await club.press(club.mod, "party_standings"))

    await club.restart()
    ranking = await club.say(club.cy, "leaderboard", by="party")
    assert "🥇 **Bo** · 1 win · 32 points" in ranking
    assert "**Ada** · 32 points" in ranking
    assert "**1 win · 32 points** in 1 party" in await club.say(club.bo, "stats")
    assert not club.sql("SELECT 1 FROM totals WHERE points OR games")
    assert not club.sql("SELECT 1 FROM live_parties UNION SELECT 1 FROM messages")


async def test_it_begins_by_itself_and_only_its_starter_can_begin_sooner(club):
    await club.say(club.ada, "party")
    assert "by itself" in text_of(await club.press(club.bo, "party_start"))
    await club.wait(29)
    assert control(club.board(), "party_start")
    await club.wait(1.5)
    assert Guests(club).text.startswith("👀")


async def test_a_tap_shows_who_answered_and_never_what(club, party):
    await party.to_question()
    cards = [(each.label, each.style, each.custom_id) for each in party.cards.values()]
    answers = [await party.tap(club.bo, party.right), await party.tap(club.cy, party.wrong)]
    await club.wait(1.5)
    assert not any(each.followups for each in answers)
    assert party.text.endswith("✋ Bo, Cy")
    assert [(each.label, each.style, each.custom_id) for each in party.cards.values()] == cards
    assert await party.points(club.bo) is None  # or it would tell that they were right


async def test_a_crowd_is_counted_and_not_named(club, party):
    crowd = [club.member(f"Guest {number}") for number in range(7)]
    await party.to_question()
    for member in crowd:
        await party.tap(member, party.right if member in crowd[:4] else party.wrong)
    await club.wait(2)
    assert party.text.endswith("✋ 7 have answered")
    await party.answer()
    assert "4 of 7" in party.text
    assert "3 of you said" in party.text


async def test_only_the_first_tap_counts_and_the_hint_halves_it(club, party):
    await party.to_question()
    right, wrong = party.right, party.wrong
    await party.tap(club.mod, *party.face_up)  # the open card is no answer
    for member, spots in ((club.ada, (right, wrong)), (club.bo, (wrong, right))):
        for spot in spots:
            await party.tap(member, spot)
    await club.wait(4.3)
    assert len(party.hint) == 3
    assert right in party.hint
    assert all(f"**{spot}**" in party.text for spot in party.hint)
    await party.tap(club.mod, right)  # still on its way when the hint came
    await club.wait(0.5)
    await party.tap(club.cy, right)
    await party.answer()
    assert [await party.points(m) for m in (club.ada, club.bo, club.mod, club.cy)] == [2, 0, 2, 1]


async def test_a_question_closes_when_the_regulars_have_answered(club, party):
    await party.answer([club.ada, club.bo])
    await party.to_question()
    await party.tap(club.ada, party.right)
    await club.wait(2)
    assert party.asking
    await party.tap(club.bo, party.right)
    await club.wait(0.1)
    assert not party.asking


async def test_someone_who_was_too_slow_is_waited_for_next_time(club, party):
    await party.answer([club.ada])
    await party.tap(club.cy, next(iter(party.face_up)))
    await party.to_question()
    await party.tap(club.ada, party.right)
    await club.wait(3)
    await party.tap(club.cy, party.right)
    await party.answer()
    assert await party.points(club.cy) == 2


async def test_a_tap_for_an_earlier_question_answers_nothing(club, party):
    await party.to_question()
    old_id = party.cards[party.right].custom_id.rpartition(":")[0]
    await party.answer([club.ada])
    await party.to_question()
    await LiveEnv.press(club.env, club.bo, party.board, f"{old_id}:{party.right}")
    await party.answer([club.ada])
    assert await party.points(club.bo) is None


async def test_the_board_moves_below_chat_but_never_during_a_question(club, party):
    await party.answer([club.ada])
    await party.to_question()
    board = party.board
    for _ in range(5):
        await club.bo.send(club.channel, "chat")
    await party.step()
    assert party.hint
    assert party.board.id == board.id
    await party.answer()
    assert [each.id for each in club.said()] == [club.channel.history()[-1].id]


async def test_a_party_holds_its_channel(club, party):
    assert "A party is on" in await club.say(club.bo, "party")
    assert "A party is on" in await club.say(club.bo, "join")
    assert "already on" in await club.say(club.bo, "start")
    assert len(club.said()) == 1


async def test_beside_a_table_it_gets_one_thread(club):
    await club.lobby()
    assert "started a party in" in await club.say(club.cy, "party")
    [thread] = club.channel.threads
    assert control(club.board(thread), "party_start")
    assert f"A party is on in <#{thread.id}>" in await club.say(club.bo, "party")


async def test_whoever_stops_it_is_named_and_does_not_win(club, party):
    await party.answer([club.ada, club.bo, club.cy])
    assert "Only whoever started" in await club.say(club.bo, "stop")
    await club.say(club.ada, "stop")
    assert f"<@{club.bo.id}>** wins" in party.text
    assert "**Ada** stopped the party" in party.text
    await club.press(club.cy, "party_again")
    assert "Cy started a party" in party.text
    assert "1 round" in party.text


async def test_it_ends_when_nobody_answers_and_two_players_do_not_count(club, party):
    await party.answer([club.ada, club.bo])
    for _ in range(5):
        await party.answer()
    assert not await party.to_question()
    assert "ended when nobody answered" in party.text
    assert "when 3 people score" in party.text
    assert not club.sql("SELECT 1 FROM scores")


async def test_past_the_limit_further_people_are_told(club, party, monkeypatch):
    monkeypatch.setattr(live_party, "MOST_PLAYERS", 2)
    await party.answer([club.ada])
    await party.to_question()
    await party.tap(club.bo, party.right)
    assert "full, with 2 players" in text_of(await party.tap(club.cy, party.right))
    await party.answer([club.ada])
    assert [await party.points(each) for each in (club.ada, club.bo, club.cy)] == [4, 2, None]


async def test_one_member_starts_at_most_two(club):
    channels = [club.guild.create_text_channel(f"room-{number}") for number in range(3)]
    answers = [await club.say(club.ada, "party", channel) for channel in channels]
    assert f"already parties in <#{channels[0].id}> <#{channels[1].id}>" in answers[2]
    question = await club.ada.slash(club.channel, "pelman forget")
    await club.ada.click(question.response, label="Delete")
    await club.restart()
    assert "already parties in" in await club.say(club.ada, "party", channels[2])


async def test_the_channels_setting_applies(club):
    other = club.guild.create_text_channel("other")
    await club.mod.slash(club.channel, "pelman-admin settings", channels=f"<#{other.id}>")
    assert f"<#{other.id}>" in await club.say(club.ada, "party")
    assert not club.said()


async def test_a_word_list_remembers_what_each_player_missed(club):
    pairs = lists.SPANISH[:6]
    await lists.add(club, pairs=pairs)
    party = await Guests(club, partners=pairs).start(pack="spanish", rounds=1)
    await party.answer([club.ada], [club.bo, club.cy])
    hardest = set(party.face_up.values())
    await party.play_out([club.ada, club.bo], [club.cy])
    listed = re.findall(r"^- (\S+) ↔ (\S+) · \*\*(\d)\*\*", party.text, re.MULTILINE)
    assert [count for *_, count in listed] == ["2", "1", "1"]
    assert set(listed[0][:2]) == hardest
    assert all((front, back) in pairs for front, back, _ in listed)
    sql = "SELECT user_id, count(*), sum(missed) FROM pack_players JOIN met_pairs ON player_id = id"
    met = {(club.ada.id, 5, 0), (club.bo.id, 5, 1), (club.cy.id, 5, 5)}
    assert set(club.sql(f"{sql} GROUP BY 1")) == met


async def test_a_board_with_a_picture_is_not_sent_again_to_count_answers(club):
    await add_pictures(club)
    party = await Guests(club).start(pack="pets", rounds=1)
    await party.to_question()
    asked_at = party.board.edited_at
    await party.tap(club.bo, party.right)
    await club.wait(3)
    assert party.board.edited_at == asked_at
    await party.step()
    assert party.text.endswith("✋ Bo")


async def test_the_overall_leaders_are_shown_after_each_round_but_the_last(club):
    party, ends = await Guests(club).start(rounds=2), []
    while not party.over:
        if party.asking:
            await party.answer([club.ada])
        await party.step()
        ends += [party.text] * party.text.startswith("🏅")
    assert ["Overall" in text for text in ends] == [True, False]
