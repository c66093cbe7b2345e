"""Whether the bot may reach a channel or message, and the error it gets if not."""

from functools import cache

from tests.loopback.errors import ApiError
from tests.loopback.log import Request
from tests.loopback.model import Channel, Message, bits
from tests.loopback.world import World

_bit = cache(bits)


def may(channel: Channel, permission: str) -> bool:
    return bool(channel.bot_permissions & _bit(permission))


def require(channel: Channel, permission: str) -> None:
    if not may(channel, permission):
        raise ApiError(50013)


def require_unlocked(channel: Channel) -> None:
    if channel.locked and not may(channel, "manage_threads"):
        raise ApiError(160005)


def find_channel(world: World, request: Request) -> Channel:
    channel = world.channels.get(request.channel_id)
    if channel is None:
        raise ApiError(10003)
    if not channel.guild.available:
        raise ApiError(status=503, detail="Service Unavailable")
    if not channel.guild.has_bot or not may(channel, "view_channel"):
        raise ApiError(50001)
    return channel


def find_message(channel: Channel, request: Request) -> Message:
    message = channel.by_id.get(int(request.params["message"]))
    if message is None:
        raise ApiError(10008)
    return message
