"""A server's default options, and which of them caused a refusal."""

from collections.abc import Mapping

from bot.game.options import Options, Value
from bot.game.presets import PRESETS
from bot.game.refusal import Refused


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
