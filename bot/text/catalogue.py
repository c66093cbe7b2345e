"""Looks messages up in the gettext catalogues, by key."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.game.refusal import Refused
from bot.text.command_links import with_links

ENGLISH = "en"

# Folder in `assets/locales`, and the language's own name for itself.
LANGUAGES = {
    ENGLISH: "English",
    "es": "Español",
    "pt_BR": "Português do Brasil",
    "de": "Deutsch",
    "fr": "Français",
    "ja": "日本語",
}


def language_of(locale: str) -> str:
    """The nearest language to one of Discord's locales, such as `es-419`."""
    if (exact := locale.replace("-", "_")) in LANGUAGES:
        return exact
    return next((language for language in LANGUAGES if language[:2] == locale[:2]), ENGLISH)


@dataclass(frozen=True, slots=True)
class Words:
    """One language. `words("board.round", round=2)` fills `{round}`; `count` picks the plural."""

    language: str = ENGLISH

    def __call__(self, key: str, /, **details: object) -> str:
        translations = _translations(self.language)
        count = details.get("count")
        if isinstance(count, int):
            text = translations.ngettext(key, key, count)
        else:
            text = translations.gettext(key)
        if text == key:
            raise KeyError(f"no message {key!r}")
        # Before the details, so that a user's text never becomes a link.
        return with_links(text).format_map(details)

    def refusal(self, refused: Refused) -> str:
        return self(f"refused.{refused.reason}", **refused.details)


def catalogues(language: str) -> Iterator[Catalog]:
    folder = files("assets") / "locales" / language
    for path in folder.iterdir() if folder.is_dir() else ():
        if path.name.endswith(".po"):
            yield read_po(BytesIO(path.read_bytes()), abort_invalid=True)


@cache
def _translations(language: str) -> NullTranslations:
    """Compiled on first use, so that correcting a translation needs no build step."""
    merged = Catalog(locale=language)
    for catalogue in catalogues(language):
        merged.mime_headers = catalogue.mime_headers
        for message in catalogue:
            if message.id:  # the header has no id
                merged[message.id] = message
    compiled = BytesIO()
    write_mo(compiled, merged)
    translations = GNUTranslations(BytesIO(compiled.getvalue()))
    if language != ENGLISH:
        translations.add_fallback(_translations(ENGLISH))
    return translations
