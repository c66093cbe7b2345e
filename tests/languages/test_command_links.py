"""Commands in text can be tapped."""

from bot.text.catalogue import Words
from bot.text.command_links import set_command_ids


async def ids_of(club):
    return {each.name: each.id for each in await club.env.bot.tree.fetch_commands()}


async def test_a_command_is_a_link_after_the_first_sync_and_after_a_restart(club):
    ids = await ids_of(club)
    for _ in range(2):
        assert f"</pelman start:{ids['pelman']}>" in await club.say(club.ada, "join")
        set_command_ids({})
        await club.restart()
    shown = await club.mod.slash(club.channel, "pelman-admin settings")
    assert f"</pelman-admin settings:{ids['pelman-admin']}>" in shown.response.content


def test_a_command_is_code_until_discord_has_it():
    set_command_ids({"pelman help": 7})
    text = Words()("help.no_table")
    assert "`/pelman start`" in text and "</pelman help:7>" in text


def test_options_stay_as_code_and_a_users_text_is_left_alone():
    set_command_ids({"pelman start": 7})
    assert "</pelman start:7> `pack: fruit`" in Words()("list.saved", name="fruit", count=4)
    assert "`/pelman start`" in Words()("seat.kicked", player="`/pelman start`")
