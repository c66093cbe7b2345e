"""The forms and menus with which admins change a word list."""

from collections.abc import Sequence

import discord
from discord import ui
from discord.app_commands import Choice

from bot.discord_ui.message import Control, button, control_id, form, menu
from bot.discord_ui.packs import suggestions
from bot.discord_ui.server.pack_files import files_field
from bot.game.refusal import Refused
from bot.game.server_packs import normal_name
from bot.store import packs
from bot.store.database import Database
from bot.store.packs import StoredList
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHOICES
from bot.text.packs import shortened
from bot.text.word_lists import save_label
from bot.uploads.word_lists import Alternative, Skip, WordList
from bot.uploads.word_lists.drafts import Change
from bot.uploads.word_lists.writing import LONGEST_FORM

OTHER_SEPARATOR = "other"  # the menu's option that opens a form

_LONGEST_EXAMPLE = 48  # twice this many code units still fit an option
_LONGEST_SEPARATOR = 20


async def named_list(db: Database, guild_id: int, name: str) -> StoredList:
    """Refused, with the names that the server has, if it has no such list."""
    if found := await packs.find(db, guild_id, normal_name(name)):
        return found
    if known := await packs.names(db, guild_id):
        raise Refused("unknown_list", known=", ".join(f"`{each}`" for each in known))
    raise Refused("no_lists")


async def suggested_lists(
    db: Database, interaction: discord.Interaction, typed: str
) -> list[Choice[str]]:
    return suggestions(await packs.names(db, interaction.guild_id or 0), typed)


async def same_kind(
    db: Database, guild_id: int, name: str, *, of_pictures: bool
) -> StoredList | None:
    """The pack that a draft would change. Refused if one has words and the other pictures."""
    found = await packs.find(db, guild_id, name)
    if found and found.of_pictures != of_pictures:
        raise Refused("pack_of_other_kind", name=name)
    return found


def pairs_form(
    words: Words, title: str, text: str, *arguments: object, or_pictures: bool
) -> ui.Modal:
    field = ui.Label[ui.Modal](
        text=words("list.form.label"),
        description=words("list.form.help"),
        component=ui.TextInput(
            custom_id="pairs",
            style=discord.TextStyle.paragraph,
            placeholder="dog = perro\n🐱 = gato",
            default=text or None,
            max_length=LONGEST_FORM,
            required=not or_pictures,
        ),
    )
    files = [files_field(words("pictures.form.instead"))] if or_pictures else []
    return form(title, [field, *files], "pack_form", *arguments)


def separator_form(words: Words, draft_id: int) -> ui.Modal:
    field = ui.Label[ui.Modal](
        text=words("list.separator.label"),
        component=ui.TextInput(custom_id="separator", max_length=_LONGEST_SEPARATOR),
    )
    return form(words("list.separator.title"), [field], "pack_own_separator", draft_id)


def reading_controls(words: Words, draft_id: int, read: WordList) -> list[Control]:
    """The other ways to read a draft, each for a row of its own."""
    controls = []
    if encodings := [_encoding_option(each) for each in read.encodings[:MOST_CHOICES]]:
        controls.append(menu(words("list.encoding.menu"), encodings, "pack_encoding", draft_id))
    if not read.sheets:
        other = discord.SelectOption(label=words("list.separator.other"), value=OTHER_SEPARATOR)
        separators = [*map(_option, read.separators), other]
        controls.append(menu(words("list.separator.menu"), separators, "pack_separator", draft_id))
    elif sheets := [_option(each) for each in read.sheets[1 : MOST_CHOICES + 1]]:
        controls.append(menu(words("list.sheet.menu"), sheets, "pack_sheet", draft_id))
    has_header = Skip.HEADER in read.skipped
    if has_header or read.pairs:
        toggle = ui.Button[ui.View](
            label=words("list.button.header"),
            emoji="☑️" if has_header else "⬜",
            custom_id=control_id("pack_header", draft_id, int(not has_header)),
            row=len(controls),
        )
        controls.append(toggle)
    return controls


def saving_buttons(words: Words, draft_id: int, version: int, change: Change) -> list[Control]:
    """The first is the main one: `Save` for an edit, or else `Add`."""
    style = discord.ButtonStyle
    saving = style.success if change.is_edit else style.danger
    adding = style.secondary if change.is_edit else style.success
    save = button(save_label(words, change), "pack_save", draft_id, version, style=saving)
    add = button(words("list.button.add"), "pack_add", draft_id, version, style=adding)
    buttons = [each for each, pairs in ((add, change.extended), (save, change.replaced)) if pairs]
    return buttons[::-1] if change.is_edit else buttons


def draft_controls(
    words: Words,
    draft_id: int,
    reading: Sequence[Control],
    saving: Sequence[Control],
    *,
    typed: bool,
) -> list[Control]:
    """In some languages only two of these buttons fit a phone's row."""
    edit = [button(words("list.button.edit"), "pack_retype", draft_id)] if typed else []
    buttons = [*saving, *edit, button(words("list.button.cancel"), "pack_cancel", draft_id)]
    for index, each in enumerate(buttons):
        each.row = len(reading) + (len(buttons) > 2 and index >= len(saving))
    return [*reading, *buttons]


def _option(each: Alternative) -> discord.SelectOption:
    return discord.SelectOption(label=each.name, description=_example(each, " ↔ ") or None)


def _encoding_option(encoding: Alternative) -> discord.SelectOption:
    """An encoding is offered by the letters that it gives."""
    label = _example(encoding, " · ").strip(" ·") or encoding.name
    return discord.SelectOption(label=label, value=encoding.name, description=encoding.name)


def _example(alternative: Alternative, between: str) -> str:
    return shortened(between.join(alternative.example), _LONGEST_EXAMPLE)
