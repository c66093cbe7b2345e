import aiohttp
import pytest

from tests.loopback import Rate, until
from tests.loopback.checks import PICTURE, picture, refusal


@pytest.mark.parametrize("private", [False, True])
async def test_a_command_a_button_a_select_and_a_modal(server, bot, channel, ann, private):
    bob = server.person("Bob")
    command = ann.slash(channel, "game start", pack="mini", rival=bob, private=private)
    lobby = (await command.answered()).reply
    assert (lobby.content, lobby.labels) == ("mini against Bob", ["Deal", "Solve"])
    await until(lambda: "app_command_completion" in bot.events)

    await ann.click(lobby, "Deal").answered()
    assert lobby.content == "Ann dealt"
    ann.select(lobby, "Row", "B")
    await until(lambda: lobby.content == "Row B")
    form = await ann.click(lobby, "Solve").answered()
    await until(lambda: "modal_sent" in bot.events)
    assert (await ann.submit(form, "teapot").answered()).reply.content == "You said teapot"
    assert channel.messages == ([] if private else [lobby])


async def test_autocomplete(bot, channel, ann):
    typing = await ann.autocomplete(channel, "game by_hand", card="b").answered()
    assert [choice["value"] for choice in typing.choices] == ["b7"]


async def test_what_no_client_could_send_is_an_error_in_the_test(bot, channel, ann):
    for command, options in [
        ("game", {}),
        ("game stop", {}),
        ("game start", {}),
        ("game start", {"pack": "tarot"}),
    ]:
        with pytest.raises(LookupError):
            ann.slash(channel, command, **options)


async def test_the_first_followup_replaces_thinking_outside_the_global_limit(
    server, bot, channel, ann
):
    server.limits.overall = Rate(0, 60)
    command = ann.slash(channel, "game by_hand")
    interaction = await bot.interactions.get()
    await interaction.response.defer(ephemeral=True)
    assert not command.settled.is_set()
    await interaction.followup.send("first", file=picture())
    second = await interaction.followup.send("second")
    await second.edit(content="public")
    assert (await interaction.original_response()).content == "first"
    assert command.original.attachments[0].data == PICTURE
    assert [message.content for message in channel.messages] == ["public"]
    await interaction.delete_original_response()
    assert await refusal(interaction.edit_original_response(content="x")) == (404, 10008)


async def test_answers_that_are_early_late_or_repeated(server, bot, channel, ann):
    ann.slash(channel, "game by_hand")
    interaction = await bot.interactions.get()
    assert await refusal(interaction.followup.send("early")) == (404, 10015)
    server.world.ack_seconds = 0
    assert await refusal(interaction.response.send_message("late")) == (404, 10062)
    server.world.ack_seconds = 60
    server.faults.reset("callback", channel=channel, after=True)
    with pytest.raises(aiohttp.ClientConnectionError):
        await interaction.response.send_message("once")
    assert await refusal(interaction.response.send_message("twice")) == (400, 40060)
    server.world.token_seconds = 0
    assert await refusal(interaction.followup.send("expired")) == (401, 50027)
    assert [message.content for message in channel.messages] == ["once"]


async def test_an_interaction_reports_permissions_and_needs_none(server, bot, channel):
    server.world.deny(channel, "send_messages", announce=False)
    server.person("Mod", "manage_messages", locale="fr").slash(channel, "game by_hand")
    interaction = await bot.interactions.get()
    assert interaction.app_permissions.attach_files
    assert not interaction.app_permissions.send_messages
    assert interaction.permissions.manage_messages
    assert (interaction.locale.value, interaction.guild_locale.value) == ("fr", "de")
    await interaction.response.send_message("I cannot post here")
    assert len(channel.bot_messages) == 1
