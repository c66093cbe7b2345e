"""The forms, menus and files with which admins change a word list."""

from collections.abc import Sequence

import discord
from discord import ui
from discord.app_commands import Choice

from bot.discord_ui.message import Control, Upload, button, form, menu
from bot.discord_ui.packs import suggestions
from bot.game.refusal import Refused
from bot.game.server_packs import normal_name
from bot.store import packs
from bot.store.database import Database
from bot.store.packs import StoredList
from bot.text.catalogue import Words
from bot.text.limits import MOST_CHOICES
from bot.text.packs import shortened
from bot.uploads.word_lists import Alternative, RefusedList, WordList
from bot.uploads.word_lists.drafts import Change
from bot.uploads.word_lists.writing import LONGEST_FORM, as_file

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


def copy_of(stored: StoredList) -> Upload:
    return Upload(as_file(stored.pairs), f"{stored.name}.txt")


def pairs_form(words: Words, title: str, text: str, *arguments: object) -> ui.Modal:
    field = ui.Label[ui.Modal](
        text=words("list.form.label"),
        description=words("list.form.help"),
        component=ui.TextInput(
            custom_id="pairs",
            style=discord.TextStyle.paragraph,
            placeholder="dog = perro\n🐱 = gato",
            default=text or None,
            max_length=LONGEST_FORM,
        ),
    )
    return form(title, [field], "pack_form", *arguments)


def separator_form(words: Words, draft_id: int) -> ui.Modal:
    field = ui.Label[ui.Modal](
        text=words("list.separator.label"),
        component=ui.TextInput(custom_id="separator", max_length=_LONGEST_SEPARATOR),
    )
    return form(words("list.separator.title"), [field], "pack_own_separator", draft_id)


def reading_menus(words: Words, draft_id: int, read: WordList | RefusedList) -> list[Control]:
    """The other ways to read a draft. An encoding is offered by the letters that it gives."""
    separators = [
        discord.SelectOption(label=each.name, description=_example(each, " ↔ ") or None)
        for each in read.separators
    ]
    other = discord.SelectOption(label=words("list.separator.other"), value=OTHER_SEPARATOR)
    menus = [menu(words("list.separator.menu"), [*separators, other], "pack_separator", draft_id)]
    if encodings := [_encoding_option(each) for each in read.encodings[:MOST_CHOICES]]:
        menus.insert(0, menu(words("list.encoding.menu"), encodings, "pack_encoding", draft_id))
    return menus


def saving_buttons(words: Words, draft_id: int, version: int, change: Change) -> list[Control]:
    green, red = discord.ButtonStyle.success, discord.ButtonStyle.danger
    buttons = []
    if change.extended:
        buttons.append(button(words("list.button.add"), "pack_add", draft_id, version, style=green))
    if change.replaced:
        label = words("list.button.replace" if change.dropped else "list.button.save")
        style = red if change.dropped else green
        buttons.append(button(label, "pack_save", draft_id, version, style=style))
    return buttons


def draft_controls(
    words: Words, draft_id: int, menus: Sequence[Control], saving: Sequence[Control], *, typed: bool
) -> list[Control]:
    """In some languages only two of these buttons fit a phone's row."""
    edit = [button(words("list.button.edit"), "pack_retype", draft_id)] if typed else []
    others = [*edit, button(words("list.button.cancel"), "pack_cancel", draft_id)]
    if len(saving) + len(others) > 2:
        for each in others:
            each.row = len(menus) + 1
    return [*menus, *saving, *others]


def _encoding_option(encoding: Alternative) -> discord.SelectOption:
    label = _example(encoding, " · ").strip(" ·") or encoding.name
    return discord.SelectOption(label=label, value=encoding.name, description=encoding.name)


def _example(alternative: Alternative, between: str) -> str:
    return shortened(between.join(alternative.example), _LONGEST_EXAMPLE)
