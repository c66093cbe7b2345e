"""The message that shows a server's settings, with menus for its channels and its role."""

import discord
from discord import ChannelType, ui

from bot.discord_ui.message import Control, Post, button, control_id
from bot.discord_ui.server.channels import allowed_channels
from bot.discord_ui.server.setting_values import write_settings
from bot.store.servers import ServerSettings
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHOICES

_TEXT_CHANNELS = [ChannelType.text, ChannelType.news]
_GAME_CHANNELS = [*_TEXT_CHANNELS, ChannelType.forum, ChannelType.voice, ChannelType.category]


def settings_post(
    words: Words, settings: ServerSettings, guild: discord.Guild, channel_id: int
) -> Post:
    """`channel_id` is where it is shown."""
    controls: list[Control] = []
    channels = allowed_channels(settings, guild)
    if len(channels) <= MOST_CHOICES:  # otherwise using the menu would drop the rest
        controls.append(
            ui.ChannelSelect(
                custom_id=control_id("setting", "channels"),
                placeholder=words("settings.menu.channels"),
                channel_types=_GAME_CHANNELS,
                min_values=0,
                max_values=MOST_CHOICES,
                default_values=[discord.Object(each) for each in channels],
            )
        )
    # These two do not show their values, which would hide what each menu is for.
    controls += [
        ui.ChannelSelect(
            custom_id=control_id("setting", "announcements"),
            placeholder=words("settings.menu.announcements"),
            channel_types=_TEXT_CHANNELS,
        ),
        ui.RoleSelect(
            custom_id=control_id("setting", "champion_role"),
            placeholder=words("settings.menu.champion_role"),
        ),
    ]
    is_text_channel = isinstance(guild.get_channel(channel_id), discord.TextChannel)
    if is_text_channel and settings.announcements != channel_id:
        controls.append(daily_here_button(words))
    lines = write_settings(settings, guild).values()
    return Post(
        "\n".join([words("settings.title"), *lines, f"-# {words('settings.how')}"]), controls
    )


def daily_here_button(words: Words, row: int | None = None) -> Control:
    return button(words("button.daily_here"), "daily_here", row=row)
