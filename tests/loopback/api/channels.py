"""Routes for channels, threads and members."""

from tests.loopback import payloads
from tests.loopback.api.access import find_channel, find_message, require, require_unlocked
from tests.loopback.errors import ApiError, check_form
from tests.loopback.log import Request
from tests.loopback.model import Channel, Json
from tests.loopback.world import World


def get(world: World, request: Request) -> Json:
    return payloads.channel(find_channel(world, request), world.bot)


def delete(world: World, request: Request) -> Json:
    channel = find_channel(world, request)
    require(channel, "manage_threads" if channel.parent else "manage_channels")
    world.delete_channel(channel)
    return payloads.channel(channel, world.bot)


def create_thread(world: World, request: Request) -> Json:
    parent = find_channel(world, request)
    if parent.parent:
        raise ApiError(50024)
    require(parent, "create_public_threads")
    starter = find_message(parent, request) if "message" in request.params else None
    # discord.py asks for a private thread unless it is told otherwise.
    if starter is None and request.body.get("type", 12) == 12:
        require(parent, "create_private_threads")
    if starter and starter.id in world.channels:
        raise ApiError(160004)
    name = request.body.get("name", "")
    check_form(1 <= len(name) <= 100, "name must be 1 to 100 in length")
    return payloads.channel(world.add_thread(parent, name, starter=starter), world.bot)


def edit_thread(world: World, request: Request) -> Json:
    thread, body = _find_thread(world, request), request.body
    require_unlocked(thread)
    if thread.archived and body.get("archived") is not False:
        raise ApiError(50083)
    if "locked" in body:
        require(thread, "manage_threads")
    thread.name = body.get("name", thread.name)
    world.update_thread(thread, archived=body.get("archived"), locked=body.get("locked"))
    return payloads.channel(thread, world.bot)


def add_to_thread(world: World, request: Request) -> None:
    if _find_thread(world, request).archived:
        raise ApiError(50083)


def guild(world: World, request: Request) -> Json:
    home = world.guilds.get(int(request.params["guild"]))
    if home is None or not home.has_bot:
        raise ApiError(50001)
    # Only the gateway lists these.
    return payloads.guild(home, world.bot) | {"members": [], "channels": [], "threads": []}


def member(world: World, request: Request) -> Json:
    guild = world.guilds.get(int(request.params["guild"]))
    user = world.users.get(int(request.params["user"]))
    if guild is None or not guild.has_bot:
        raise ApiError(50001)
    if user is None:
        raise ApiError(10007)
    return payloads.member(user, guild)


def _find_thread(world: World, request: Request) -> Channel:
    thread = find_channel(world, request)
    if thread.parent is None:
        raise ApiError(50024)
    return thread
