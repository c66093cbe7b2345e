"""What a party sends to Discord, and when."""

import asyncio

from tests.loopback import until
from tests.wire import stored
from tests.wire.partying import WireParty, soak_parties


def shows_hint(request):
    return "💡" in request.text


def most_points(bot):
    sql = "SELECT max(json_extract(rounds, '$[0][0]')) FROM party_players"
    return stored.rows(bot.database, sql)[0][0]


async def test_a_slow_hint_costs_nobody_time_or_points(server, bot):
    party = WireParty(server, 30)
    hint = server.faults.hold("edit", "edit_reply", where=shows_hint)
    await party.start(seconds=6)
    await party.question()
    await hint.reached()
    await asyncio.sleep(4)  # past the time at which the question would have closed
    for person, card in zip(party.people, party.cards, strict=False):
        person.click(party.board, card)
    hint.release()
    await party.pair()
    assert party.board.text.startswith("🌟")
    assert most_points(bot) == 2


async def test_a_hint_counts_from_when_discord_showed_it_and_not_from_its_answer(server, bot):
    party = WireParty(server, 30)
    hint = server.faults.hold("edit", "edit_reply", where=shows_hint, after=True)
    await party.start(seconds=6)
    await party.question()
    await hint.reached()
    await asyncio.sleep(1)
    for person, card in zip(party.people, party.cards, strict=False):
        person.click(party.board, card)
    hint.release()
    await party.pair()
    assert most_points(bot) == 1


async def test_a_tap_gets_a_deferred_update_and_lets_the_board_use_its_token(server, bot):
    party = WireParty(server, 10)
    await party.start(seconds=6)
    await party.question()
    taps = [person.click(party.board, party.cards[0]) for person in party.people]
    await until(lambda: "10 have answered" in party.board.text)
    await party.pair()
    assert {(tap.callback, len(tap.messages)) for tap in taps} == {(6, 0)}
    assert not server.log.find("send", "edit", since=taps[0].at)


async def test_parties_survive_a_kill_and_mishaps(server, stopped_bot):
    figures, breaches = await soak_parties(server, stopped_bot, seconds=20, parties=3, seed=1)
    assert not any(breaches.values()), breaches
    assert not figures["Parties, and those that counted"].startswith("0")
