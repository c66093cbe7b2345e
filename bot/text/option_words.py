"""Options and their values in plain words, for menus."""

from collections.abc import Mapping

from bot.game.options import Value
from bot.game.packs import pack_named
from bot.text.catalogue import Words
from bot.text.packs import pack_description
from bot.text.rules import extra_turn_rule

SWITCHES = ("jokers", "one_flip")


def option_name(words: Words, name: str) -> str:
    """For any option but a switch, whose value says it all."""
    return words(f"option.{name}")


def value_name(words: Words, name: str, value: Value) -> str:
    text = _value(words, name, value).replace("`", "")  # a menu does not show Markdown
    return text[0].upper() + text[1:]


def options_in_words(words: Words, values: Mapping[str, Value]) -> list[str]:
    return [
        value_name(words, name, value)
        if name in SWITCHES
        else words(
            "options.named", option=option_name(words, name), value=_value(words, name, value)
        )
        for name, value in values.items()
    ]


def _value(words: Words, name: str, value: Value) -> str:
    match name:
        case "pack":
            return pack_description(words, pack_named(str(value)))
        case "jokers":
            return words("rules.jokers" if value else "rules.no_jokers")
        case "one_flip":
            return extra_turn_rule(words, one_flip=bool(value))
        case "turn_seconds" | "reveal_seconds":
            return words("options.seconds", seconds=value)
        case "ties":
            return words(f"rules.{value}")
        case "mode":
            return words(f"preset.{value}")
        case "board":
            return words(f"option.board.{value}")
        case "layout" | "level" | "matching":
            return words(f"{name}.{value}")
    return str(value)
