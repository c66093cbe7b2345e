"""The bot's application, as the developer portal knows it."""

from dataclasses import dataclass, field

from tests.loopback.model import Json, User

CONTENT_FLAG = 1 << 18
CONTENT_FLAG_LIMITED = 1 << 19


@dataclass
class Application:
    """Tests may set any of these. `flags = 0` switches the Message Content intent off."""

    bot: User
    token: str = "loopback.dummy.token"
    flags: int = CONTENT_FLAG_LIMITED
    shards: int = 1  # The count that /gateway/bot recommends.
    logins_left: int = 1000
    commands: list[Json] = field(default_factory=list)

    @property
    def id(self) -> int:
        return self.bot.id

    @property
    def may_read_content(self) -> bool:
        return bool(self.flags & (CONTENT_FLAG | CONTENT_FLAG_LIMITED))
