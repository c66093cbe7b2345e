"""The kind of table at which a race or a daily deal is played."""

from bot.discord_ui.board.private_display import PrivateDisplay
from bot.races.live.races import PRIVATE
from bot.races.store import attempts
from bot.tables.kinds import UNTIMED, Kind


def private_kind() -> Kind:
    return Kind(PRIVATE, UNTIMED, attempts.record, lambda *_: PrivateDisplay(), hosted=False)
