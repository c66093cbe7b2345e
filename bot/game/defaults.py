"""Finds which of a server's default options caused a refusal."""

from collections.abc import Mapping

from bot.game.options import Options, Value
from bot.game.refusal import Refused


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
