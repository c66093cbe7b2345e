"""How a newcomer learns what there is to play."""

from simcord.backend.serializers import guild_create_payload

from tests.club import control, text_of

COMMANDS = [f"`/pelman {name}`" for name in ("start", "daily", "race", "tournament")]


async def test_the_rules_lead_to_every_way_to_play(club):
    answer = (await club.ada.slash(club.channel, "pelman rules")).response
    assert all(command in answer.content for command in COMMANDS)
    assert len(answer.content) < 350
    assert "52 cards" in text_of(await club.ada.click(answer, label="Table rules"))
    daily = await club.ada.click(answer, label="Play the daily")
    assert control(daily.response, "race_card")


async def test_at_a_table_the_rules_are_that_tables(club):
    await club.deal(matching="zebra")
    answer = await club.say(club.cy, "rules")
    assert all(text in answer for text in ["Zebra", *COMMANDS])


async def test_a_new_server_is_greeted_once_in_a_channel_that_allows_it(club):
    second = club.guild.create_text_channel("second")
    await club.deny("send_messages")
    backend = club.env.backend
    joined = guild_create_payload(backend, backend.get_guild(club.guild.id))
    joined.pop("unavailable", None)
    backend.emit("GUILD_CREATE", joined)
    await club.env.settle()
    await club.restart()
    [greeting] = club.said(second)
    assert all(command in greeting.content for command in COMMANDS)
    assert club.said() == []
