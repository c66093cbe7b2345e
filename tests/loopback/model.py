"""The things Discord keeps. Tests read these, and change them through `World` and `Person`."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from discord import Permissions

Json = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
V2 = 1 << 15

ROW, BUTTON, TEXT_DISPLAY, GALLERY = 1, 2, 10, 12


def bits(*names: str) -> int:
    """Permissions, by discord.py's names for them, as a bit set."""
    return Permissions(**dict.fromkeys(names, True)).value


EVERYONE = bits("view_channel", "send_messages", "read_message_history", "use_application_commands")
BOT_ROLE = bits(
    "attach_files",
    "embed_links",
    "manage_messages",
    "create_public_threads",
    "send_messages_in_threads",
)
VIEW = bits("view_channel")


def descend(components: list[Json]) -> Iterator[Json]:
    """Every component of a message or modal, each followed by those inside it."""
    for component in components:
        yield component
        if "components" in component:
            yield from descend(component["components"])
        if inner := component.get("component") or component.get("accessory"):
            yield inner


def walk(components: list[Json]) -> Iterator[Json]:
    """The buttons, selects and text fields of a message or modal."""
    return (part for part in descend(components) if "custom_id" in part or part["type"] == BUTTON)


def media(components: list[Json]) -> Iterator[tuple[str, str | None]]:
    """The address and the alt text of each picture or file that the components show."""
    for part in descend(components):
        for item in part.get("items", [part]):
            if shown := item.get("media") or item.get("file"):
                yield shown["url"], item.get("description")


def text_of(content: str | None, components: list[Json]) -> str:
    return content or "\n".join(
        part["content"] for part in descend(components) if part["type"] == TEXT_DISPLAY
    )


@dataclass(slots=True, eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    permissions: int = EVERYONE
    locale: str = "en-US"

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"


@dataclass(slots=True, eq=False)
class Guild:
    id: int
    name: str
    locale: str
    bot_role_id: int
    bot_permissions: int
    channels: dict[int, Channel] = field(default_factory=dict, repr=False)
    has_bot: bool = True
    available: bool = True


@dataclass(slots=True, eq=False)
class Channel:
    """A text channel or, with a `parent`, a public thread."""

    id: int
    name: str
    guild: Guild = field(repr=False)
    parent: Channel | None = field(default=None, repr=False)
    archived: bool = False
    locked: bool = False
    denied: int = 0
    by_id: dict[int, Message] = field(default_factory=dict, repr=False)

    @property
    def messages(self) -> list[Message]:
        """What everyone sees here now, oldest first."""
        return list(self.by_id.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.by_id.values() if message.author.bot]

    @property
    def threads(self) -> list[Channel]:
        return [other for other in self.guild.channels.values() if other.parent is self]

    @property
    def bot_permissions(self) -> int:
        return self.guild.bot_permissions & ~(self.parent or self).denied

    def message_with(self, label: str) -> Message | None:
        """The newest message with a component of this label or custom id."""
        return next((m for m in reversed(self.by_id.values()) if m.component(label)), None)


@dataclass(slots=True, frozen=True)
class Attachment:
    id: int
    filename: str
    description: str | None
    size: int
    data: bytes | None = field(repr=False)  # None with `Loopback(retain=False)`.

    @property
    def url(self) -> str:
        return f"attachment://{self.filename}"


@dataclass(slots=True, eq=False)
class Message:
    """A live message: edits change it in place. The request log has its earlier states."""

    id: int
    channel: Channel = field(repr=False)
    author: User
    content: str = ""
    attachments: list[Attachment] = field(default_factory=list)
    components: list[Json] = field(default_factory=list, repr=False)
    embeds: list[Json] = field(default_factory=list, repr=False)
    flags: int = 0
    pings: list[User] = field(default_factory=list)  # Who was notified when it was posted.
    reply_to: Message | None = field(default=None, repr=False)
    interaction: Json | None = field(default=None, repr=False)  # Set if it answers one.
    at: float = field(default_factory=time.monotonic)
    edits: int = 0
    edited_timestamp: str | None = None
    deleted: bool = False

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def v2(self) -> bool:
        return bool(self.flags & V2)

    @property
    def text(self) -> str:
        """What people read: the content, or the text displays of a Components V2 message."""
        return text_of(self.content, self.components)

    @property
    def files(self) -> list[Attachment]:
        """The files that people see. In V2, those that a component names, with its alt text."""
        if not self.v2:
            return self.attachments
        attached = {file.url: file for file in self.attachments}
        return [
            replace(attached[url], description=description)
            for url, description in media(self.components)
            if url in attached
        ]

    @property
    def rows(self) -> list[list[Json]]:
        """Its buttons and selects, row by row."""
        return [part["components"] for part in descend(self.components) if part["type"] == ROW]

    @property
    def labels(self) -> list[str]:
        """The labels of its buttons, in reading order."""
        return [part["label"] for part in walk(self.components) if part.get("label")]

    def component(self, name: str) -> Json | None:
        """The button or select with this label, placeholder or custom id."""
        for part in walk(self.components):
            if name in (part.get("label"), part.get("placeholder"), part.get("custom_id")):
                return part
        return None


@dataclass(slots=True, eq=False)
class Interaction:
    """A command, click or form, and what the bot has answered so far."""

    id: int
    type: int
    user: User
    channel: Channel = field(repr=False)
    source: Message | None = field(repr=False)  # The message that was clicked.
    at: float = field(default_factory=time.monotonic)
    callback: int | None = None  # The type of the first answer.
    answered_at: float | None = None  # When that came.
    original: Message | None = None
    messages: list[Message] = field(default_factory=list)  # Those it made, ephemeral ones too.
    modal: Json | None = None
    choices: list[Json] | None = None
    settled: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def token(self) -> str:
        return f"token-{self.id}"

    @property
    def reply(self) -> Message | None:
        """The newest message it made, or else the clicked one that it acknowledged."""
        return self.messages[-1] if self.messages else self.original

    async def answered(self, timeout: float = 10) -> Interaction:
        """Wait until the bot has acknowledged this and no longer shows "thinking".

        A deferred click shows no "thinking", so its follow-up needs `until`. This returns before
        the bot has read Discord's answer, and only then does discord.py listen to a new modal or
        a view that is not persistent: pause before using one, as a person would.
        """
        async with asyncio.timeout(timeout):
            await self.settled.wait()
        return self
