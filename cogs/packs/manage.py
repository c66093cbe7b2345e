"""`/pelman-admin add-pack` and `/pelman-admin remove-pack`."""

import asyncio
import csv
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import discord
from discord import app_commands, ui
from discord.app_commands import Choice, Range

from bot.commands.cog import ADMINS, PelmanCog, Services, control
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Control, Post, Upload, button, form
from bot.discord_ui.packs import suggestions
from bot.game.packs import Pack, pack_named
from bot.game.refusal import Refused
from bot.game.server_packs import EMOJI, LONGEST_NAME, is_valid_name, normal_name
from bot.store import packs
from bot.text.catalogue import Words
from bot.text.packs import list_refusal, preview
from bot.word_lists import WordList, check_size, read_file, read_text

_LONGEST_FORM = 4000  # Discord's limit


class Packs(PelmanCog):
    """Lists are read one at a time in a thread of their own, so that no table waits for one."""

    group = ADMINS

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._executor = ThreadPoolExecutor(1, "word-list")

    async def cog_unload(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)

    @app_commands.command(name="add-pack")
    async def add_pack(
        self,
        interaction: discord.Interaction,
        name: str,
        file: discord.Attachment | None = None,
        front: Range[int, 1, 999] | None = None,
        back: Range[int, 1, 999] | None = None,
    ) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            name = _checked_name(name)
            packs.require_room(await packs.names(self.services.db, context.guild_id), name)
            if file is None:
                await context.show_form(_form(context.words, name, front or "", back or ""))
                return
            data = await _download(file)
            try:
                read = await self._read(lambda: read_file(data, file.filename, front, back))
            except Refused as refused:
                await context.reply(list_refusal(context.words, refused))
                return
            draft_id = await self._add_draft(context, name, read, None)
            await context.reply(await self._preview(context, name, read, draft_id, []))

    @control("pack_typed")
    async def typed(self, context: Context, name: str, front: str, back: str, old: str) -> None:
        """`old` is the id of the draft that was edited, if any."""
        context.require_admin()
        text, words = context.fields["pairs"], context.words
        columns = [int(number) if number else None for number in (front, back)]
        try:
            read = await self._read(lambda: read_text(text, *columns))
        except Refused as refused:
            draft_id = await self._add_draft(context, name, None, text)
            post = Post(list_refusal(words, refused), [_edit(words, draft_id, front, back)])
        else:
            draft_id = await self._add_draft(context, name, read, text)
            edit = _edit(words, draft_id, front, back)
            post = await self._preview(context, name, read, draft_id, [edit])
        if old:
            await packs.delete_draft(self.services.db, context.guild_id, int(old))
        await (context.update(post) if old else context.reply(post))

    @control("pack_edit")
    async def edit(self, context: Context, draft_id: str, front: str, back: str) -> None:
        context.require_admin()
        name, text = await packs.typed_draft(self.services.db, context.guild_id, int(draft_id))
        await context.show_form(_form(context.words, name, front, back, draft_id, text))

    @control("pack_save")
    async def save(self, context: Context, draft_id: str, replaces: str) -> None:
        context.require_admin()
        name = await packs.save_draft(
            self.services.db, context.guild_id, int(draft_id), may_replace=replaces == "1"
        )
        await context.update(context.words("list.saved", name=name))

    @control("pack_cancel")
    async def cancel(self, context: Context, draft_id: str) -> None:
        await packs.delete_draft(self.services.db, context.guild_id, int(draft_id))
        await context.update(context.words("list.cancelled"))

    @app_commands.command(name="remove-pack")
    async def remove_pack(self, interaction: discord.Interaction, name: str) -> None:
        async with responding(interaction) as context:
            context.require_admin()
            db, name = self.services.db, normal_name(name)
            known = await packs.names(db, context.guild_id)
            if not known:
                raise Refused("no_lists")
            defaults = (await self.services.servers.get(context.guild_id)).defaults
            if name in known and defaults.get("pack") == name:
                raise Refused("pack_is_default", name=name)
            pairs = await packs.remove(db, context.guild_id, name) if name in known else None
            if pairs is None:
                raise Refused("unknown_list", known=", ".join(f"`{each}`" for each in known))
            copy = Upload(_as_file(pairs), "pack.txt")
            await context.reply(Post(context.words("list.removed", name=name), upload=copy))

    @remove_pack.autocomplete("name")
    async def suggest_list(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggestions(await packs.names(self.services.db, interaction.guild_id or 0), typed)

    async def _read(self, read: Callable[[], WordList]) -> WordList:
        return await asyncio.get_running_loop().run_in_executor(self._executor, read)

    async def _add_draft(
        self, context: Context, name: str, read: WordList | None, typed: str | None
    ) -> int:
        pairs, now = read.pairs if read else None, clock.now()
        return await packs.add_draft(self.services.db, context.guild_id, name, pairs, typed, now)

    async def _preview(
        self, context: Context, name: str, read: WordList, draft_id: int, more: list[Control]
    ) -> Post:
        words = context.words
        replaces = name in await packs.names(self.services.db, context.guild_id)
        style = discord.ButtonStyle.danger if replaces else discord.ButtonStyle.success
        label = words("list.button.replace" if replaces else "list.button.save")
        controls = [
            button(label, "pack_save", draft_id, int(replaces), style=style),
            *more,
            button(words("list.button.cancel"), "pack_cancel", draft_id),
        ]
        return Post(preview(words, name, read, replaces=replaces), controls)


def _checked_name(text: str) -> str:
    name = pack_named(text)
    if isinstance(name, Pack) or name == EMOJI:
        raise Refused("pack_name_built_in", name=name)
    if not is_valid_name(name):
        raise Refused("pack_name_invalid", most=LONGEST_NAME)
    return name


async def _download(file: discord.Attachment) -> bytes:
    check_size(file.size, file.filename)
    try:
        return await file.read()
    except NETWORK_ERRORS as error:
        raise Refused("list_not_downloaded") from error


def _form(
    words: Words, name: str, front: int | str, back: int | str, draft_id: str = "", text: str = ""
) -> ui.Modal:
    field = ui.Label[ui.Modal](
        text=words("list.form.label"),
        description=words("list.form.help"),
        component=ui.TextInput(
            custom_id="pairs",
            style=discord.TextStyle.paragraph,
            placeholder="dog = perro\n🐱 = gato",
            default=text or None,
            max_length=_LONGEST_FORM,
        ),
    )
    return form(words("list.form.title"), [field], "pack_typed", name, front, back, draft_id)


def _edit(words: Words, draft_id: int, front: str, back: str) -> Control:
    return button(words("list.button.edit"), "pack_edit", draft_id, front, back)


def _as_file(pairs: packs.WordPairs) -> bytes:
    """A file in Anki's text format, which `add-pack` reads as the same pairs."""
    text = StringIO()
    text.write("#separator:tab\n#html:false\n")
    csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(pairs)
    return text.getvalue().encode()
