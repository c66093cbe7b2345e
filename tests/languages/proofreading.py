"""Finds the faults in one language's catalogues, by comparing them with the English."""

import re
import unicodedata
from collections import Counter
from functools import cache
from gettext import c2py
from importlib.resources import files
from io import StringIO
from string import Formatter

from babel import Locale
from babel.messages.pofile import PoFileError, read_po

from bot.text.catalogue import ENGLISH

SMALL_COUNTS = range(220)

# The first pattern that fits a key gives the characters that Discord allows where it is shown.
LIMITS = {
    r"command\..*": 100,
    r"(.*\.)?button\..*|leaderboard\.season": 80,
    r"(preset|pack|matching|layout|option)\..*": 100,  # a menu's option, or its description
    r"lobby\.presets|options\.(which|now)": 150,  # a menu's placeholder
    r"(solve|drawing|list\.form)\.(title|label)": 45,  # a form's title, or its field's
    r"(drawing|list\.form)\.help|start\.thread_name": 100,
    r"alt\..*|(summary|stats)\.chart(\.solo)?|replay\.description": 1024,
    r".*": 2000,
}

# As long as a placeholder gets in a text with a tight limit. Any other is taken for a number.
_LONGEST = {"player": 32, "value": 60}


def sources(language):
    """The text of each of a language's files, by name."""
    paths = (files("assets") / "locales" / language).iterdir()
    return {path.name: path.read_text("utf-8") for path in paths if path.name.endswith(".po")}


@cache
def english():
    return {key: forms for text in sources(ENGLISH).values() for key, forms in _read(text).items()}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def length(text):
    """An emoji counts twice, which is the stricter of the ways that Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def faults(language, texts):
    """A line for each fault in `texts`, which are a language's files by name."""
    keys = Counter(re.findall(r'^msgid "(.+)"', "\n".join(texts.values()), re.MULTILINE))
    found = [f"{key}: given twice" for key, times in keys.items() if times > 1]
    found += [f"{key}: missing" for key in english().keys() - keys]
    found += [f"{key}: not an English key" for key in keys - english().keys()]
    entries = {}
    for name, text in texts.items():
        try:
            entries |= _read(text)
        except PoFileError as error:
            found.append(f"{name}: unreadable: {error}")
        else:
            found += [f"{name}: {fault}" for fault in _header_faults(language, text)]
    for key in entries.keys() & english().keys():
        found += [f"{key}: {fault}" for fault in _entry_faults(language, key, entries)]
    return sorted(set(found))


def _read(text):
    """A string for each key, or a tuple of its plural forms. The bot skips a fuzzy entry."""
    catalogue = read_po(StringIO(text), abort_invalid=True)
    return {
        each.id[0] if each.pluralizable else each.id: _forms(each) for each in catalogue if each.id
    }


def _forms(message):
    if message.fuzzy:
        return ("",) if message.pluralizable else ""
    return tuple(message.string) if message.pluralizable else message.string


@cache
def _plural_groups(language):
    """The small counts that share a form, according to CLDR."""
    return _grouped(Locale.parse(language).plural_form)


def _grouped(form_of):
    groups = {}
    for count in SMALL_COUNTS:
        groups.setdefault(form_of(count), []).append(count)
    return groups


def _header_faults(language, text):
    if f'"Language: {language}\\n"' not in text:
        yield "wrong Language header"
    rule = re.search(r'"Plural-Forms: nplurals=(\d+); plural=(.+);\\n"', text)
    groups = _grouped(c2py(rule[2])) if rule else {}
    if sorted(groups.values()) != sorted(_plural_groups(language).values()):
        yield "Plural-Forms disagrees with CLDR"
    elif sorted(groups) != list(range(int(rule[1]))):
        yield "wrong nplurals"


def _entry_faults(language, key, entries):
    model, given = english()[key], entries[key]
    if type(model) is not type(given):
        yield "plural in only one language"
        return
    if isinstance(model, str):
        pairs, allowed = [(model, given)], placeholders(model)
    else:
        if sum(map(bool, given)) != len(_plural_groups(language)):
            yield "wrong number of plural forms"
            return
        # A form that serves one count alone may spell it out.
        singular = [1] in _plural_groups(language).values()
        first = model[0].replace("{count}", "") if singular else model[0]
        pairs = [(first, text) for text in given[:-1]] + [(model[-1], given[-1])]
        allowed = placeholders("".join(model)) | {"count"}
    for original, text in pairs:
        yield from _text_faults(key, original, text, allowed)
        for label in re.findall(r"\*\*(.+?)\*\*", original):
            button = _buttons().get(label)
            if button in entries and f"**{entries[button]}**" not in text:
                yield f"does not name the button as {button} does"


@cache
def _buttons():
    return {label: key for key, label in english().items() if key.startswith("button.")}


def _text_faults(key, original, text, allowed):
    if not text.strip():
        yield "empty or fuzzy"
        return
    try:
        if not placeholders(original) <= placeholders(text) <= allowed:
            yield "wrong placeholders"
            return
        filled = text.format_map({name: "0" * _LONGEST.get(name, 4) for name in allowed})
    except ValueError:
        yield "broken braces"
        return
    if _code(text) != _code(original):
        yield "changed text in backticks"
    if _marks(text) != _marks(original):
        yield "changed Markdown or emoji"
    most = next(most for pattern, most in LIMITS.items() if re.fullmatch(pattern, key))
    if length(filled) > most:
        yield f"longer than {most}"
    if most != LIMITS[".*"] and "`/" in text:
        yield "a command in backticks becomes a link, which only a message can show"


def _code(text):
    return sorted(re.findall(r"`[^`]*`?", text))


def _marks(text):
    emoji = [char for char in text if unicodedata.category(char) == "So" and char > "\u2200"]
    return sorted(emoji + re.findall(r"\*\*|^#+ |\n", text))
