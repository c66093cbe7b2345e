"""Components V2 messages, and what an answer does to a message's files."""

import discord
import pytest
from discord import ui

from tests.loopback import until
from tests.loopback.checks import PICTURE, picture, refusal

INVALID = (400, 50035)


def layout(*texts, rows=1, gallery=False):
    view = ui.LayoutView()
    for text in texts:
        view.add_item(ui.TextDisplay(text))
    if gallery:
        item = discord.MediaGalleryItem("attachment://board.png", description="The table")
        view.add_item(ui.MediaGallery(item))
    for row in "ABCDEFG"[:rows]:
        view.add_item(ui.ActionRow(*(ui.Button(label=f"{row}{n}") for n in range(1, 5))))
    return view


async def test_people_read_and_press_it(bot, room, channel, ann):
    await room.send(view=layout(f"{ann.mention} to move", "0 to 0", rows=7))
    [board] = channel.messages
    assert (board.v2, board.content, board.text) == (True, "", f"{ann.mention} to move\n0 to 0")
    assert (board.pings, [len(row) for row in board.rows]) == ([ann.user], [4] * 7)
    ann.click(board, "G4")
    await until(lambda: "interaction" in bot.events)


async def test_an_edit_adds_the_flag_and_cannot_remove_it(bot, room, channel):
    sent = await room.send("A lobby")
    assert await refusal(sent.edit(view=layout("A board"))) == INVALID  # the content would stay
    await sent.edit(content=None, view=layout("A board"))
    assert await refusal(sent.edit(content="A summary", view=None)) == INVALID
    params = discord.http.handle_message_parameters(
        content="A summary", view=None, flags=discord.MessageFlags()
    )
    assert await refusal(bot.http.edit_message(room.id, sent.id, params=params)) == INVALID
    assert channel.messages[0].text == "A board"


@pytest.mark.parametrize(
    ("lengths", "flags", "accepted"),
    [
        ([100] * 40, 1 << 15, True),
        ([1] * 41, 1 << 15, False),
        ([2000, 2001], 1 << 15, False),
        ([0], 1 << 15, False),
        ([1], 0, False),
    ],
)
async def test_its_limits(bot, room, lengths, flags, accepted):
    texts = [{"type": 10, "content": "x" * length} for length in lengths]
    route = discord.http.Route("POST", f"/channels/{room.id}/messages")
    sending = bot.http.request(route, json={"flags": flags, "components": texts})
    assert await sending if accepted else await refusal(sending) == INVALID


async def test_a_file_is_shown_only_where_a_component_names_it(room, channel):
    assert await refusal(room.send(view=layout("Won", gallery=True))) == INVALID
    sent = await room.send(view=layout("Won"), file=picture())
    assert channel.messages[0].files == []
    await sent.edit(view=layout("Won", gallery=True))
    [shown] = channel.messages[0].files
    assert (shown.data, shown.description) == (PICTURE, "The table")


async def test_the_flag_is_set_after_a_deferral_and_not_by_it(bot, channel, ann):
    command = ann.slash(channel, "game by_hand")
    interaction = await bot.interactions.get()
    route = discord.http.Route("POST", f"/interactions/{command.id}/{command.token}/callback")
    deferral = {"type": 5, "data": {"flags": 1 << 15}}
    assert await refusal(bot.http.request(route, json=deferral)) == INVALID
    await interaction.response.defer(ephemeral=True)
    board = await interaction.edit_original_response(view=layout("Yours"))
    assert (command.reply.v2, command.reply.ephemeral) == (True, True)
    assert board.interaction_metadata.id == command.id


@pytest.mark.parametrize("listed", [False, True])
async def test_an_answer_that_replaces_a_message_keeps_only_the_files_it_lists(
    bot, room, channel, ann, listed
):
    async def answer(tap):
        kept = {"attachments": tap.message.attachments} if listed else {}
        await tap.response.edit_message(content="Row B", **kept)

    key = ui.Button(label="B")
    key.callback = answer
    await room.send(file=picture(), view=ui.View().add_item(key))
    tap = await ann.click(channel.messages[0], "B").answered()
    assert len(tap.reply.files) == listed
