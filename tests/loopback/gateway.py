"""The gateway: logging in, resuming, sending events to shards, and ways for all that to fail."""

import asyncio
import json
import secrets
from collections import deque
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.application import Application
from tests.loopback.connection import Connection
from tests.loopback.model import Guild, Json
from tests.loopback.network import Network

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, ACK = 1, 2, 6, 7, 9, 10, 11

GUILDS = 1 << 0
GUILD_MESSAGES = 1 << 9
MESSAGE_CONTENT = 1 << 15
MEMBERS_OR_PRESENCES = 1 << 1 | 1 << 8

REPLAY_LIMIT = 5000  # A client that missed more events than this has to identify again.


@dataclass(eq=False)
class Session:
    """One shard's login. It outlives its connection, so that it can be resumed."""

    shard: int
    shard_count: int
    intents: int
    connection: Connection | None
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    sequence: int = 0
    recent: deque[str] = field(default_factory=lambda: deque(maxlen=REPLAY_LIMIT))

    def serves(self, guild: Guild) -> bool:
        return (guild.id >> 22) % self.shard_count == self.shard

    def emit(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.send(frame)


class Gateway:
    """Set `refusing` to answer new sockets with 503 while REST carries on.

    `identifies` and `resumes` count the successful ones, and `attempts` every socket asked for.
    An event for a shard with no session is lost, as it is on Discord.
    """

    def __init__(
        self, application: Application, guilds: dict[int, Guild], network: Network
    ) -> None:
        self.url = ""
        self.heartbeat_seconds = 41.25
        self.refusing = False
        self.attempts = self.identifies = self.resumes = 0
        self._application = application
        self._guilds = guilds
        self._network = network
        self._sessions: dict[str, Session] = {}

    @property
    def shards(self) -> list[int]:
        """The shards that are receiving events. One that two clients hold is listed twice."""
        return sorted(s.shard for s, connection in self._connected(None) if not connection.silent)

    def drop(
        self, *, resume: bool = True, code: int | None = None, shard: int | None = None
    ) -> None:
        """Reset the socket of one shard or all, or close it with `code`.

        With `resume` the client can have what it missed replayed. Without, that is lost and it
        must identify again, which discord.py does after a pause of 5 s.
        """
        for session, connection in self._connected(shard):
            session.connection = None
            if code is None:
                connection.reset()
            else:
                connection.close(code)
        if not resume:
            self._sessions = {
                key: s for key, s in self._sessions.items() if shard not in (None, s.shard)
            }

    def ask_to_reconnect(self, shard: int | None = None) -> None:
        """Send opcode 7, as Discord does every few hours."""
        for _, connection in self._connected(shard):
            connection.send_op(RECONNECT)

    def go_silent(self, shard: int | None = None) -> None:
        """Leave the present sockets open but send nothing on them. New sockets work.

        discord.py notices after its `heartbeat_timeout`, 60 s by default, and resumes.
        """
        for _, connection in self._connected(shard):
            connection.silent = True

    def dispatch(
        self, guild: Guild, event: str, data: Json, intent: int = 0, *, private: bool = False
    ) -> None:
        """Send an event to the guild's shard. `private` text needs the Message Content intent."""
        for session in self._sessions.values():
            if session.serves(guild) and session.intents & intent == intent:
                hidden = private and not session.intents & MESSAGE_CONTENT
                session.emit(event, payloads.blanked(data) if hidden else data)

    async def handle(self, request: web.Request) -> web.StreamResponse:
        self.attempts += 1
        if self.refusing:
            return web.Response(status=503)
        websocket = web.WebSocketResponse(compress=False)
        await websocket.prepare(request)
        connection = Connection(request, websocket, self._network.to_bot)
        connection.send_op(HELLO, {"heartbeat_interval": self.heartbeat_seconds * 1000})
        writer = asyncio.create_task(connection.write())
        logged_out = False
        try:
            while (frame := await websocket.receive()).type is WSMsgType.TEXT:
                if not connection.silent:
                    self._receive(connection, frame.json())
            logged_out = frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001)
        finally:
            for session, current in self._connected(None):
                if current is connection:
                    session.connection = None
                    if logged_out:
                        del self._sessions[session.id]
            # Let a close in progress finish, so that the client gets to read its code.
            connection.close(1000)
            await writer
        return websocket

    def _connected(self, shard: int | None) -> list[tuple[Session, Connection]]:
        sessions = self._sessions.values()
        return [(s, s.connection) for s in sessions if s.connection and shard in (None, s.shard)]

    def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame.get("d")
        if op == HEARTBEAT:
            connection.send_op(ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != self._application.token:
            connection.close(4004)
        elif op == IDENTIFY:
            self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)

    def _identify(self, connection: Connection, data: Json) -> None:
        app, intents = self._application, data["intents"]
        shard, count = data.get("shard", (0, 1))
        if app.logins_left <= 0:
            connection.close(4004)  # Discord resets the token of a bot that uses them all.
        elif not 0 <= shard < count:
            connection.close(4010)
        elif intents & MEMBERS_OR_PRESENCES or (
            intents & MESSAGE_CONTENT and not app.may_read_content
        ):
            connection.close(4014)
        else:
            app.logins_left -= 1
            self.identifies += 1
            self._open(Session(shard, count, intents, connection))

    def _open(self, session: Session) -> None:
        # Forget what killed processes left behind, or each would collect events for ever.
        self._sessions = {
            key: s for key, s in self._sessions.items() if s.connection or s.shard != session.shard
        }
        self._sessions[session.id] = session
        app = self._application
        guilds = [
            guild for guild in self._guilds.values() if guild.has_bot and session.serves(guild)
        ]
        ready = {
            "v": 10,
            "user": payloads.user(app.bot),
            "application": {"id": str(app.id), "flags": app.flags},
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [session.shard, session.shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.emit("READY", ready)
        for guild in guilds:
            if guild.available and session.intents & GUILDS:
                data = payloads.guild(guild, app.bot) | {"unavailable": False}
                session.emit("GUILD_CREATE", data)

    def _resume(self, connection: Connection, data: Json) -> None:
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else 0
        if session is None or not 0 <= missed <= len(session.recent):
            connection.send_op(INVALID_SESSION, False)
            return
        if session.connection:
            session.connection.reset()
        session.connection = connection
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.send(frame)
        session.emit("RESUMED", {})
        self.resumes += 1
