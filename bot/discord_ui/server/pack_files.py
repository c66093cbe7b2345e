"""The files that an admin gives to `add-pack`, and the copies that Pelman gives back."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.message import Control, Upload
from bot.game.refusal import Refused
from bot.store import pictures
from bot.store.database import Database
from bot.store.packs import StoredList
from bot.text.catalogue import Words
from bot.uploads.child import shown_name
from bot.uploads.picture_names import filename_of
from bot.uploads.pictures import MOST_BYTES, File, as_zip, has_picture_suffix
from bot.uploads.word_lists import check_size
from bot.uploads.word_lists.writing import as_file

_MOST_IN_A_FORM = 10


def files_field(label: str) -> Control:
    field = ui.FileUpload[Any](custom_id="files", required=False, max_values=_MOST_IN_A_FORM)
    return ui.Label[ui.Modal](text=label, component=field)


def attached_to_form(interaction: discord.Interaction) -> list[discord.Attachment]:
    """discord.py gives these only to a form that it keeps in memory."""
    data: Any = interaction.data
    attached = data.get("resolved", {}).get("attachments", {}).values()
    found = (discord.Attachment(data=each, state=interaction._state) for each in attached)
    return sorted(found, key=lambda each: each.id)


async def downloaded(attachments: Sequence[discord.Attachment]) -> list[File]:
    """Refuses them before any download if they are too large."""
    total = 0
    for each in attachments:
        if len(attachments) == 1 and not has_picture_suffix(each.filename):
            check_size(each.size, each.filename)
        if (total := total + each.size) > MOST_BYTES:
            file, most = shown_name(_name(each)), MOST_BYTES // 2**20
            raise Refused("pictures_too_large", file=file, most=most)
    try:
        return [File(_name(each), await each.read()) for each in attachments]
    except NETWORK_ERRORS as error:
        raise Refused("list_not_downloaded") from error


async def copy_of(db: Database, guild_id: int, stored: StoredList) -> Upload:
    """A file from which `add-pack` makes the same pack."""
    if not stored.of_pictures:
        return Upload(await asyncio.to_thread(as_file, stored.pairs), f"{stored.name}.txt")
    jpegs = await pictures.load(db, guild_id, (digest for _, digest in stored.pairs))
    if len(jpegs) < len(stored.pairs):
        raise Refused("list_changed", name=stored.name)
    files = [File(filename_of(name), jpegs[digest]) for name, digest in stored.pairs]
    return Upload(await asyncio.to_thread(as_zip, files), f"{stored.name}.zip")


def copy_note(words: Words, stored: StoredList) -> str:
    return words("pictures.copy" if stored.of_pictures else "list.copy")


def _name(attachment: discord.Attachment) -> str:
    """If Discord took letters out of a file's name, `title` has all of it but the suffix."""
    _, dot, suffix = attachment.filename.rpartition(".")
    return attachment.title + dot + suffix if attachment.title and dot else attachment.filename
