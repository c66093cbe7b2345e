"""`/pelman-admin add-pack`, and the preview through which every change to a list is saved."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.cog import ADMINS, PelmanCog, control
from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.packs import usable_emoji
from bot.discord_ui.server import word_lists
from bot.discord_ui.server.jobs import run_due_jobs
from bot.game.packs import Pack, pack_named
from bot.game.refusal import Refused
from bot.game.server_packs import EMOJI, LONGEST_NAME, is_valid_name
from bot.game.word_pairs import Pairs
from bot.store import packs
from bot.store.packs import StoredList
from bot.text.word_lists import list_refusal, preview
from bot.uploads.child import read_upload
from bot.uploads.word_lists import Choices, RefusedList, check_size
from bot.uploads.word_lists.drafts import Draft, Part
from bot.uploads.word_lists.writing import as_form, part_for_form


class AddPack(PelmanCog):
    group = ADMINS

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
            db, name = self.services.db, _checked_name(name)
            packs.require_room(await packs.names(db, context.guild_id), name)
            draft = Draft(name, choices=Choices(front, back))
            if file:
                draft = replace(draft, file=await _download(file), filename=file.filename)
                await self._preview(context, draft)
            elif not (front or back) and (old := await packs.find(db, context.guild_id, name)):
                # A list that is too long for the form gives an empty one, to add to it.
                await self._edit(context, old, start=len(old.pairs))
            else:
                await _show_form(context, draft)

    @control("pack_edit")
    async def edit(self, context: Context, name: str, start: str) -> None:
        context.require_admin()
        old = await word_lists.named_list(self.services.db, context.guild_id, name)
        await self._edit(context, old, int(start))

    @control("pack_retype")
    async def retype(self, context: Context, draft_id: str) -> None:
        await _show_form(context, await self._draft(context, draft_id), draft_id)

    @control("pack_form")
    async def typed(self, context: Context, name: str, earlier: str, *numbers: str) -> None:
        """The form's id holds all that it needs, so what was typed outlasts the `earlier` draft."""
        context.require_admin()
        front, back, *part = map(int, numbers)
        choices, text = Choices(front or None, back or None), context.fields["pairs"]
        draft = Draft(name, text, choices=choices, part=Part(*part) if part else None)
        await self._preview(context, draft, earlier)

    @control("pack_separator")
    async def choose_separator(self, context: Context, draft_id: str) -> None:
        draft = await self._draft(context, draft_id)
        if context.chosen == word_lists.OTHER_SEPARATOR:
            await context.show_form(word_lists.separator_form(context.words, int(draft_id)))
        else:
            await self._preview(context, draft.choosing(separator=context.chosen), draft_id)

    @control("pack_own_separator")
    async def type_separator(self, context: Context, draft_id: str) -> None:
        draft = await self._draft(context, draft_id)
        await self._preview(
            context, draft.choosing(separator=context.fields["separator"]), draft_id
        )

    @control("pack_encoding")
    async def choose_encoding(self, context: Context, draft_id: str) -> None:
        draft = await self._draft(context, draft_id)
        await self._preview(context, draft.choosing(encoding=context.chosen), draft_id)

    @control("pack_sheet")
    async def choose_sheet(self, context: Context, draft_id: str) -> None:
        draft = await self._draft(context, draft_id)
        await self._preview(context, draft.choosing(sheet=context.chosen, header=None), draft_id)

    @control("pack_header")
    async def choose_header(self, context: Context, draft_id: str, wanted: str) -> None:
        draft = await self._draft(context, draft_id)
        await self._preview(context, draft.choosing(header=bool(int(wanted))), draft_id)

    @control("pack_save")
    async def save(self, context: Context, draft_id: str, version: str) -> None:
        await self._save(context, draft_id, int(version), keep_old=False)

    @control("pack_add")
    async def add(self, context: Context, draft_id: str, version: str) -> None:
        await self._save(context, draft_id, int(version), keep_old=True)

    @control("pack_cancel")
    async def cancel(self, context: Context, draft_id: str) -> None:
        await packs.delete_draft(self.services.db, context.guild_id, int(draft_id))
        await context.update(context.words("list.cancelled"))

    async def _draft(self, context: Context, draft_id: str) -> Draft:
        context.require_admin()
        stored = await packs.load_draft(self.services.db, context.guild_id, int(draft_id))
        return Draft.of(*stored[:5])

    async def _edit(self, context: Context, old: StoredList, start: int) -> None:
        indexes = await asyncio.to_thread(part_for_form, old.pairs, start)
        text = await asyncio.to_thread(as_form, old.pairs[indexes.start : indexes.stop])
        part = Part(indexes.start, indexes.stop, old.version) if indexes else None
        await _show_form(context, Draft(old.name, text, part=part))

    async def _preview(self, context: Context, draft: Draft, earlier: str = "") -> None:
        """Reads a draft, and shows it in place of the `earlier` one, if any."""
        db, guild_id, words = self.services.db, context.guild_id, context.words
        old = await packs.find(db, guild_id, draft.name)
        pairs, version = (old.pairs, old.version) if old else ((), packs.NO_VERSION)
        emoji = usable_emoji(self.services.client, guild_id)
        typed = draft.typed is not None
        try:
            read, change = await read_upload(
                guild_id, draft.filename or draft.name, draft.read, emoji, pairs, version
            )
        except RefusedList as refused:
            draft_id = await self._add_draft(context, draft, ())
            reading = word_lists.reading_controls(words, draft_id, refused.read)
            controls = word_lists.draft_controls(words, draft_id, reading, [], typed=typed)
            post = Post(list_refusal(words, refused), controls)
        else:
            draft_id = await self._add_draft(context, draft, read.pairs)
            reading = word_lists.reading_controls(words, draft_id, read)
            saving = word_lists.saving_buttons(words, draft_id, version, change)
            post = Post(
                await asyncio.to_thread(preview, words, draft.name, read, change, exists=bool(old)),
                word_lists.draft_controls(words, draft_id, reading, saving, typed=typed),
                await word_lists.copy_of(old) if old and change.needs_copy else None,
            )
        if earlier and await context.update(post):
            await packs.delete_draft(db, guild_id, int(earlier))
        else:  # `Replace` is never shown without the copy of what it drops
            await context.reply(post, needs_upload=bool(post.upload))

    async def _add_draft(self, context: Context, draft: Draft, pairs: Pairs) -> int:
        stored = packs.StoredDraft(draft.name, draft.typed, draft.file, draft.settings, pairs)
        return await packs.add_draft(self.services.db, context.guild_id, stored, clock.now())

    async def _save(self, context: Context, draft_id: str, version: int, *, keep_old: bool) -> None:
        db, guild_id = self.services.db, context.guild_id
        draft = await self._draft(context, draft_id)
        old = await packs.find(db, guild_id, draft.name)
        if version != (old.version if old else packs.NO_VERSION):
            context.warning = context.words("refused.list_changed", name=draft.name)
            await self._preview(context, draft, draft_id)
            return
        change = await asyncio.to_thread(draft.change, old.pairs if old else (), version)
        pairs = change.extended if keep_old else change.replaced
        former = None if keep_old else await asyncio.to_thread(change.former_keys)
        await packs.save(
            db,
            guild_id,
            draft.name,
            pairs,
            over_version=version,
            draft_id=int(draft_id),
            former_keys=former,
        )
        run_due_jobs(self.services.client)
        saved = context.words("list.saved", name=draft.name, count=len(pairs))
        if keep_old or not (old and change.needs_copy):
            await context.update(saved)
            return
        copy = Post(f"{saved}\n{context.words('list.copy')}", upload=await word_lists.copy_of(old))
        if not await context.update(copy):  # the preview, with its copy, is still there
            await context.reply(saved)


async def _show_form(context: Context, draft: Draft, draft_id: str = "") -> None:
    words, part = context.words, draft.part
    span = part and words("list.span", first=part.start + 1, last=part.end)
    title = span or words("list.form.title")
    numbers = (draft.choices.front or 0, draft.choices.back or 0, *(part or ()))
    await context.show_form(
        word_lists.pairs_form(words, title, draft.typed or "", draft.name, draft_id, *numbers)
    )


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
