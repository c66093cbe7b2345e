"""The files that an admin gives to `add-pack`, and the copies that Pelman gives back."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import ui

from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.message import Control, Upload
from bot.game.refusal import Refused
from bot.store import copies, pictures
from bot.store.database import Database
from bot.store.packs import StoredList
from bot.text.catalogue import Words
from bot.uploads.child import shown_name
from bot.uploads.picture_names import filename_of
from bot.uploads.pictures import MOST_BYTES, File, SavedFile, as_zip, has_picture_suffix
from bot.uploads.word_lists import check_size
from bot.uploads.word_lists.writing import as_file

log = logging.getLogger(__name__)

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


@asynccontextmanager
async def downloaded(
    db: Database, attachments: Sequence[discord.Attachment]
) -> AsyncIterator[list[SavedFile]]:
    """Refuses them before any download if they are too large.

    They lie beside the database until the block ends, because in Docker /tmp is memory.
    """
    total = 0
    for each in attachments:
        if len(attachments) == 1 and not has_picture_suffix(each.filename):
            check_size(each.size, each.filename)
        if (total := total + each.size) > MOST_BYTES:
            file, most = shown_name(_name(each)), MOST_BYTES // 2**20
            raise Refused("pictures_too_large", file=file, most=most)
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(copies.scratch_folder(db.path.resolve().parent))
            files = [SavedFile(_name(each), folder / str(each.id)) for each in attachments]
            for attachment, saved in zip(attachments, files, strict=True):
                await save(attachment, saved.path)
        except NETWORK_ERRORS as error:
            log.warning("An upload was not downloaded: %s", type(error).__name__)
            raise Refused("list_not_downloaded") from error
        yield files


async def save(attachment: discord.Attachment, path: Path) -> None:
    """As `attachment.save`, which would hold the whole file in memory twice."""
    async with (
        aiohttp.ClientSession(raise_for_status=True) as session,
        session.get(attachment.url, proxy=attachment._http.proxy) as response,
    ):
        with path.open("wb") as file:
            async for chunk in response.content.iter_any():
                await asyncio.to_thread(file.write, chunk)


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
