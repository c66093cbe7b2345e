"""Why a message could not be shown."""

from bot.game.refusal import Refused


class Unreachable(Exception):
    """The same attempt may work shortly."""


class Gone(Exception):
    """The channel no longer exists."""


class CannotPost(Exception):
    """Trying again at once would not help. `refusal` tells a player the cause and the fix."""

    def __init__(self, refusal: Refused | None = None) -> None:
        self.refusal = refusal or Refused("cannot_post")
        super().__init__(self.refusal.reason)


class NoPermission(CannotPost):
    """Nothing can be shown until someone changes a permission or unlocks the thread."""


class Rejected(CannotPost):
    """Discord refused the message's content."""
