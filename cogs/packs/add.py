"""`/pelman-admin add-pack`, and the preview through which every change to a pack is saved."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands import picture_packs
from bot.commands.cog import ADMINS, PelmanCog, Services, control
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context, responding
from bot.discord_ui.message import Post
from bot.discord_ui.packs import usable_emoji
from bot.discord_ui.server import word_lists
from bot.discord_ui.server.jobs import run_due_jobs
from bot.discord_ui.server.pack_files import attached_to_form, copy_note, copy_of, downloaded
from bot.game.packs import Pack, pack_named
from bot.game.refusal import Refused
from bot.game.server_packs import EMOJI, LONGEST_NAME, is_valid_name
from bot.game.word_pairs import Pairs
from bot.live.work_queue import requested_by
from bot.records.unused_pictures import delete_unused_pictures
from bot.store import packs
from bot.store.packs import StoredList
from bot.text.word_lists import list_refusal, preview
from bot.uploads.child import read_upload
from bot.uploads.picture_drafts import PictureDraft
from bot.uploads.pictures import holds_pictures
from bot.uploads.word_lists import Choices, RefusedList
from bot.uploads.word_lists.drafts import Draft, Part
from bot.uploads.word_lists.writing import as_form, part_for_form


class AddPack(PelmanCog):
    group = ADMINS

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._pictures = picture_packs.PicturePacks(services)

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
                await self._take_files(context, draft, [file])
            elif not (front or back) and (old := await packs.find(db, context.guild_id, name)):
                # A list that is too long for the form gives an empty one, to add to it.
                await self._edit(context, old, start=len(old.pairs))
            else:
                can_have_pictures = self.services.packs.most_pictures > 0 and not (front or back)
                await _show_form(context, draft, or_pictures=can_have_pictures)

    @control("pack_edit")
    async def edit(self, context: Context, name: str, start: str) -> None:
        context.require_admin()
        old = await word_lists.named_list(self.services.db, context.guild_id, name)
        await self._edit(context, old, int(start))

    @control("pack_retype")
    async def retype(self, context: Context, draft_id: str) -> None:
        draft = await self._any_draft(context, draft_id)
        if isinstance(draft, PictureDraft):
            await picture_packs.show_form(context, draft, int(draft_id), draft_id)
        else:
            await _show_form(context, draft, draft_id)

    @control("pack_form")
    async def typed(self, context: Context, name: str, earlier: str, *numbers: str) -> None:
        """The form's id holds all that it needs, so what was typed outlasts the `earlier` draft."""
        context.require_admin()
        front, back, *part = map(int, numbers)
        choices, text = Choices(front or None, back or None), context.fields["pairs"]
        attached = attached_to_form(context.interaction)
        if attached and not text.strip():
            await self._take_files(context, Draft(name), attached)
            return
        context.warning = context.words("pictures.not_with_words") if attached else ""
        draft = Draft(name, text, choices=choices, part=Part(*part) if part else None)
        await self._preview(context, draft, earlier)

    @control("pack_names")
    async def rename(self, context: Context, draft_id: str, earlier: str) -> None:
        draft = await self._any_draft(context, draft_id)
        assert isinstance(draft, PictureDraft)
        with requested_by(context.guild_id, context.user_id):
            async with downloaded(self.services.db, attached_to_form(context.interaction)) as files:
                draft = picture_packs.renamed(context, draft)
                await self._pictures.preview(context, draft, earlier, files)
        if not earlier:
            await packs.delete_draft(self.services.db, context.guild_id, int(draft_id))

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
        await delete_unused_pictures(self.services.db, context.guild_id)

    async def _take_files(
        self, context: Context, draft: Draft, attachments: Sequence[discord.Attachment]
    ) -> None:
        with requested_by(context.guild_id, context.user_id):  # so that downloads do not pile up
            async with downloaded(self.services.db, attachments) as files:
                if len(files) > 1 or await asyncio.to_thread(holds_pictures, files[0]):
                    pictures = await self._pictures.new_draft(context.guild_id, draft.name)
                    await self._pictures.preview(context, pictures, files=files)
                    return
                filename, data = await asyncio.to_thread(files[0].read)
        await self._preview(context, replace(draft, file=data, filename=filename))

    async def _draft(self, context: Context, draft_id: str) -> Draft:
        draft = await self._any_draft(context, draft_id)
        assert isinstance(draft, Draft)
        return draft

    async def _any_draft(self, context: Context, draft_id: str) -> Draft | PictureDraft:
        context.require_admin()
        stored = await packs.load_draft(self.services.db, context.guild_id, int(draft_id))
        if stored.of_pictures:
            return await self._pictures.draft_of(context.guild_id, stored)
        return Draft.of(stored.name, stored.typed, stored.file, stored.choices, stored.pairs)

    async def _edit(self, context: Context, old: StoredList, start: int) -> None:
        if old.of_pictures:
            await self._pictures.edit(context, old)
            return
        indexes = await asyncio.to_thread(part_for_form, old.pairs, start)
        text = await asyncio.to_thread(as_form, old.pairs[indexes.start : indexes.stop])
        part = Part(indexes.start, indexes.stop, old.version) if indexes else None
        await _show_form(context, Draft(old.name, text, part=part))

    async def _preview(
        self, context: Context, draft: Draft | PictureDraft, earlier: str = ""
    ) -> None:
        """Reads a draft, and shows it in place of the `earlier` one, if any."""
        if isinstance(draft, PictureDraft):
            await self._pictures.preview(context, draft, earlier)
            return
        db, guild_id, words = self.services.db, context.guild_id, context.words
        old = await word_lists.same_kind(db, guild_id, draft.name, of_pictures=False)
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
                await copy_of(db, guild_id, old) if old and change.needs_copy else None,
            )
        if earlier and await context.update(post):
            await packs.delete_draft(db, guild_id, int(earlier))
        else:  # `Replace` is never shown without the copy of what it drops
            await context.reply(post, needs_upload=bool(post.upload))

    async def _add_draft(self, context: Context, draft: Draft, pairs: Pairs) -> int:
        stored = packs.StoredDraft(draft.name, draft.typed, draft.file, draft.settings, pairs)
        return await packs.add_draft(self.services.db, context.guild_id, stored, clock.now())

    async def _save(self, context: Context, draft_id: str, version: int, *, keep_old: bool) -> None:
        db, guild_id, words = self.services.db, context.guild_id, context.words
        draft = await self._any_draft(context, draft_id)
        of_pictures = isinstance(draft, PictureDraft)
        old = await packs.find(db, guild_id, draft.name)
        if version != (old.version if old else packs.NO_VERSION):
            context.warning = context.words("refused.list_changed", name=draft.name)
            await self._preview(context, draft, draft_id)
            return
        change = await asyncio.to_thread(draft.change, old.pairs if old else (), version)
        pairs = change.extended if keep_old else change.replaced
        if not pairs:  # another pack of pictures has taken its room
            await self._preview(context, draft, draft_id)
            return
        copy = None
        if old and change.needs_copy and not keep_old:
            copy = Post(copy_note(words, old), upload=await copy_of(db, guild_id, old))
            # A preview of pictures has the sheet where that of a list has the copy.
            if of_pictures and not await context.update(copy):
                raise Refused("copy_not_sent")
        former = None if keep_old or of_pictures else await asyncio.to_thread(change.former_keys)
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
        saved = words(
            "pictures.saved" if of_pictures else "list.saved", name=draft.name, count=len(pairs)
        )
        if not copy:
            await context.update(saved)
        elif not await context.update(replace(copy, text=f"{saved}\n{copy.text}")):
            await context.reply(saved)  # the earlier message, with its copy, is still there
        await delete_unused_pictures(db, guild_id)


async def _show_form(
    context: Context, draft: Draft, draft_id: str = "", *, or_pictures: bool = False
) -> None:
    words, part = context.words, draft.part
    span = part and words("list.span", first=part.start + 1, last=part.end)
    title = span or words("pictures.form.new_pack" if or_pictures else "list.form.title")
    numbers = (draft.choices.front or 0, draft.choices.back or 0, *(part or ()))
    await context.show_form(
        word_lists.pairs_form(
            words, title, draft.typed or "", draft.name, draft_id, *numbers, or_pictures=or_pictures
        )
    )


def _checked_name(text: str) -> str:
    name = pack_named(text)
    if isinstance(name, Pack) or name == EMOJI:
        raise Refused("pack_name_built_in", name=name)
    if not is_valid_name(name):
        raise Refused("pack_name_invalid", most=LONGEST_NAME)
    return name
