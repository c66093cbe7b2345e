"""What the commands for packs do differently for a pack of pictures."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import ui

from bot.commands.cog import Services
from bot.discord_ui.connection import clock
from bot.discord_ui.context import Context
from bot.discord_ui.message import Post, Upload, button, form
from bot.discord_ui.server import word_lists
from bot.discord_ui.server.pack_files import files_field
from bot.game.refusal import Refused
from bot.game.word_pairs import Pairs
from bot.live.work_queue import in_thread
from bot.records.unused_pictures import delete_unused_pictures
from bot.render.sheet import draw_sheet
from bot.store import packs, pictures
from bot.store.packs import StoredDraft, StoredList
from bot.text import picture_packs as text
from bot.text.figures import small
from bot.text.limits import MOST_ALT_CHARACTERS
from bot.uploads.child import read_upload
from bot.uploads.picture_drafts import PictureDraft
from bot.uploads.picture_names import as_form, from_form
from bot.uploads.pictures import Pictures, SavedFile, read_saved
from bot.uploads.word_lists.writing import LONGEST_FORM


class PicturePacks:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._db = services.db

    async def new_draft(self, guild_id: int, name: str) -> PictureDraft:
        if not (most := self._services.packs.most_pictures):
            raise Refused("pictures_are_off")
        words = (await self._services.styles.of(guild_id)).words
        room = most - await pictures.count_in_other_packs(self._db, guild_id, name)
        return PictureDraft(name, lambda number: words("pictures.numbered", number=number), room)

    async def draft_of(self, guild_id: int, stored: StoredDraft) -> PictureDraft:
        draft = await self.new_draft(guild_id, stored.name)
        return replace(draft, pairs=stored.pairs, typed=stored.typed, **stored.choices)

    async def edit(self, context: Context, old: StoredList) -> None:
        draft = await self.new_draft(context.guild_id, old.name)
        draft = replace(draft, pairs=old.pairs, edits=old.version)
        await show_form(context, draft, await self._add_draft(context.guild_id, draft), "")

    async def preview(
        self,
        context: Context,
        draft: PictureDraft,
        earlier: str = "",
        files: Sequence[SavedFile] = (),
    ) -> None:
        """Adds `files` to a draft, and shows it in place of the `earlier` one, if any."""
        guild_id, words = context.guild_id, context.words
        found = await word_lists.same_kind(self._db, guild_id, draft.name, of_pictures=True)
        old, version = (found.pairs, found.version) if found else ((), packs.NO_VERSION)
        read = Pictures()
        if files:
            known = {digest for _, digest in (*old, *draft.pairs)}
            read = await read_upload(guild_id, files[0].name, read_saved, files, known)
        draft = draft.adding(read, old)
        draft_id = await self._add_draft(guild_id, draft)
        await pictures.add(self._db, guild_id, read.jpegs)
        change = draft.change(old, version)
        saving = [] if draft.typed else word_lists.saving_buttons(words, draft_id, version, change)
        post = Post(
            text.preview(words, draft, change, old, read.skipped),
            word_lists.draft_controls(words, draft_id, [], saving, typed=True),
            await self._sheet(guild_id, text.shown_pictures(draft, change)),
        )
        if earlier and await context.update(post):
            await packs.delete_draft(self._db, guild_id, int(earlier))
        else:
            await context.reply(post)
        if not text.skipped_fit(words, read.skipped):
            lines = "\n".join(text.skipped_lines(words, read.skipped, str))
            upload = Upload(lines.encode(), "skipped.txt")
            await context.reply(Post(words("pictures.skipped_in_file"), upload=upload))
        await delete_unused_pictures(self._db, guild_id)  # such as those of an older draft

    async def page(self, context: Context, stored: StoredList) -> Post:
        words, name = context.words, stored.name
        title = words("pictures.title", name=name, count=len(stored.pairs))
        controls = [
            button(words("list.button.edit"), "pack_edit", name, 0),
            button(words("list.button.download"), "pack_download", name),
        ]
        sheet = await self._sheet(context.guild_id, stored.pairs)
        return Post(f"{title}\n{small(text.names_line(stored.pairs))}", controls, sheet)

    async def _add_draft(self, guild_id: int, draft: PictureDraft) -> int:
        choices = {"edits": draft.edits}
        stored = StoredDraft(draft.name, draft.typed, None, choices, draft.pairs, of_pictures=True)
        return await packs.add_draft(self._db, guild_id, stored, clock.now())

    async def _sheet(self, guild_id: int, shown: Pairs) -> Upload | None:
        if not shown:
            return None
        jpegs = await pictures.load(self._db, guild_id, (digest for _, digest in shown))
        if len(jpegs) < len(shown):  # they were removed while more were being read
            raise Refused("list_preview_gone")
        sheet = await in_thread(guild_id, draw_sheet, [jpegs[digest] for _, digest in shown])
        return Upload(sheet, "cards.jpg", as_form(shown).replace("\n", "; ")[:MOST_ALT_CHARACTERS])


async def show_form(context: Context, draft: PictureDraft, draft_id: int, earlier: str) -> None:
    """A line for each picture, and a field for more. `earlier` is set if a preview shows it."""
    words = context.words
    names = ui.Label[ui.Modal](
        text=words("pictures.form.names"),
        description=words("pictures.form.names.help"),
        component=ui.TextInput(
            custom_id="names",
            style=discord.TextStyle.paragraph,
            default=draft.typed or as_form(draft.pairs),
            max_length=LONGEST_FORM,
        ),
    )
    fields = [names] * bool(draft.pairs) + [files_field(words("pictures.form.add"))]
    title = words("pictures.form.title")
    await context.show_form(form(title, fields, "pack_names", draft_id, earlier))


def renamed(context: Context, draft: PictureDraft) -> PictureDraft:
    """The draft after its form. Text that is refused stays in it, to be corrected."""
    typed = context.fields.get("names", "")
    try:
        return replace(draft, pairs=tuple(from_form(typed, draft.pairs)), typed=None)
    except Refused as refused:
        context.warning = context.words.refusal(refused)
        return replace(draft, typed=typed)
