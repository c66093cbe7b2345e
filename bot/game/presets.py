"""Ready-made ways to play, and how they combine with single options and a server's defaults."""

from collections.abc import Mapping

from bot.game.options import Options, Value
from bot.game.refusal import Refused

PRESETS: dict[str, dict[str, Value]] = {
    "classic": {},
    "quick": {"pack": "mini", "layout": "compact", "turn_seconds": 30},
    "pictures": {"pack": "pictures", "pairs": 12, "layout": "compact"},
    "buttons": {"board": "buttons", "pack": "pictures", "pairs": 12},
    "zebra": {"matching": "zebra"},
    "expert": {"matching": "colour", "jokers": True, "one_flip": True},
    "spaghetti": {"layout": "spaghetti"},
    "show": {"mode": "show", "pack": "euchre", "layout": "compact"},
    "marathon": {"decks": 2, "rounds": 3, "ties": "playoff"},
}

# Defaults that a preset's description promises, and that it therefore sets as well.
_PROMISED: dict[str, dict[str, Value]] = {
    "classic": {"pack": "standard", "decks": 1, "matching": "rank", "mode": "classic"},
    "quick": {"decks": 1},
}

# Two `normal` computers need about 1.1 turns for each card. People are taken to need 10 s a turn.
_SECONDS_A_CARD = 11


def preset_with(name: str, chosen: Mapping[str, Value]) -> Options:
    """A preset, together with each of the `chosen` values that does not conflict with it."""
    values = PRESETS[name] | _PROMISED.get(name, {})
    # In the order of `Options`, the pack comes before the options that depend on it.
    for option in Options().values():
        if option in values or option not in chosen:
            continue
        if _is_allowed(more := values | {option: chosen[option]}):
            values = more
    return Options().changed(values)


def preset_of(options: Options, chosen: Mapping[str, Value]) -> str | None:
    """The preset that gives `options` together with `chosen`. Of several, the most specific."""
    values, changes = options.values(), options.non_defaults()
    fitting = [
        name
        for name, own in PRESETS.items()
        if own.items() <= values.items() and preset_with(name, chosen).non_defaults() == changes
    ]
    return max(fitting, key=lambda name: len(PRESETS[name]), default=None)


def usual_minutes(options: Options) -> int:
    """An estimate of how long a game takes."""
    return round_minutes(options.cards * options.rounds * _SECONDS_A_CARD / 60)


def round_minutes(minutes: float) -> int:
    """From 10 minutes up, to fives."""
    return round(minutes) if minutes < 10 else 5 * round(minutes / 5)


def choices_in(options: Options) -> dict[str, Value]:
    """What someone probably chose: the values that neither a default nor a preset explains."""
    values = options.non_defaults()
    if options.has_server_pack:
        set_by_pack = ("pairs", "board" if options.needs_buttons else "layout")
        values = {name: each for name, each in values.items() if name not in set_by_pack}
    explained = max((each for each in PRESETS.values() if each.items() <= values.items()), key=len)
    return {option: value for option, value in values.items() if option not in explained}


def _is_allowed(values: Mapping[str, Value]) -> bool:
    try:
        Options().changed(values)
    except Refused:
        return False
    return True


def with_preset_values(preset: str | None, values: Mapping[str, Value]) -> dict[str, Value]:
    """The options of `preset`, changed by `values`. It refuses those that do not go together."""
    options = Options().changed(PRESETS[preset] if preset else {}).changed(values)
    return (options.non_defaults() if preset else {}) | dict(values)


def without_preset_values(preset: str | None, values: Mapping[str, Value]) -> dict[str, Value]:
    """The `values` that do not come from `preset`."""
    own = PRESETS[preset] if preset else {}
    return {name: value for name, value in values.items() if own.get(name) != value}


def defaults_behind(
    refused: Refused, defaults: Mapping[str, Value], given: Mapping[str, Value]
) -> dict[str, Value]:
    """The `defaults` that conflict with the `given` options. Empty if those alone are at fault."""

    def is_refused_with(values: Mapping[str, Value]) -> bool:
        try:
            Options.of(values).changed(given)
        except Refused as other:
            return other.reason == refused.reason
        return False

    causes = dict(defaults)
    for name in defaults:
        fewer = {other: value for other, value in causes.items() if other != name}
        if is_refused_with(fewer):
            causes = fewer
    return causes
