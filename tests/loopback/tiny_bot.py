"""A real discord.py client for testing the loopback server, in this process or as its own."""

import asyncio
import os
from typing import Literal

import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route


class Answer(ui.Modal, title="Solve"):
    text = ui.TextInput(label="Answer")

    async def on_submit(self, interaction: discord.Interaction) -> None:
        await interaction.response.send_message(f"You said {self.text.value}", ephemeral=True)


class Controls(ui.View):
    @ui.button(label="Deal")
    async def deal(self, interaction: discord.Interaction, _: ui.Button) -> None:
        await interaction.response.edit_message(content=f"{interaction.user.name} dealt")

    @ui.button(label="Solve")
    async def solve(self, interaction: discord.Interaction, _: ui.Button) -> None:
        await interaction.response.send_modal(Answer())
        interaction.client.dispatch("modal_sent")

    @ui.select(placeholder="Row", options=[discord.SelectOption(label=row) for row in "AB"])
    async def row(self, interaction: discord.Interaction, select: ui.Select) -> None:
        await interaction.response.defer()
        await interaction.edit_original_response(content=f"Row {select.values[0]}")


class Game(app_commands.Group):
    @app_commands.command()
    async def start(
        self,
        interaction: discord.Interaction,
        pack: Literal["mini", "piquet"],
        rival: discord.Member | None = None,
        private: bool = False,
    ) -> None:
        text = f"{pack} against {rival.display_name if rival else 'nobody'}"
        await interaction.response.send_message(text, view=Controls(), ephemeral=private)

    @app_commands.command()
    async def by_hand(self, interaction: discord.Interaction, card: str = "") -> None:
        """Leaves the answer to the test."""
        interaction.client.interactions.put_nowait(interaction)

    @by_hand.autocomplete("card")
    async def cards(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [app_commands.Choice(name=f"{typed}7", value=f"{typed}7")]


class TinyBot(discord.AutoShardedClient):
    """Records the messages it hears and the names of all events."""

    def __init__(self, *, content: bool = True, **options: object) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True, message_content=content)
        super().__init__(intents=intents, guild_ready_timeout=0.02, **options)
        self.heard: list[discord.Message] = []
        self.events: list[str] = []
        self.interactions: asyncio.Queue[discord.Interaction] = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(Game())

    def dispatch(self, event: str, /, *args: object, **kwargs: object) -> None:
        self.events.append(event)
        super().dispatch(event, *args, **kwargs)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Skip the usual pause of 5 s."""

    async def on_message(self, message: discord.Message) -> None:
        self.heard.append(message)
        if message.content == "ping":
            await message.channel.send("pong")


if __name__ == "__main__":
    Route.BASE = os.environ["PELMAN_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["PELMAN_GATEWAY_URL"])
    TinyBot().run(os.environ["DISCORD_TOKEN"])
