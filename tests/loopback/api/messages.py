"""Routes for a channel's messages."""

import time

from tests.loopback import payloads
from tests.loopback.api import content
from tests.loopback.api.access import find_channel, find_message, may, require, require_unlocked
from tests.loopback.errors import ApiError, check_form
from tests.loopback.log import Request
from tests.loopback.model import Channel, Json, Message
from tests.loopback.world import World


def send(world: World, request: Request) -> Json:
    channel, body = find_channel(world, request), request.body
    require(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    require_unlocked(channel)
    _require_media(channel, request)
    nonce = body.get("nonce")
    check_form(len(str(nonce)) <= 25, "nonce must be 25 or fewer in length")
    message = _sent_with(world, nonce)
    if message and message.deleted and body.get("enforce_nonce"):
        raise ApiError(10008)
    if message is None or not body.get("enforce_nonce"):
        message = Message(world.new_id(), channel, world.bot, reply_to=_replied_to(channel, body))
        content.write(world, message, body, request.uploads)
        message.pings = content.pings(world, message, body)
        if nonce is not None:
            world.nonces[str(nonce)] = message
            world.nonces.move_to_end(str(nonce))
        world.post(message, nonce)
    return payloads.message(message) | {"nonce": nonce}


def edit(world: World, request: Request) -> Json:
    channel = find_channel(world, request)
    message = find_message(channel, request)
    if message.author is not world.bot:
        raise ApiError(50005)
    if channel.archived:
        raise ApiError(50083)
    require_unlocked(channel)
    _require_media(channel, request)
    content.write(world, message, request.body, request.uploads)
    world.mark_edited(message)
    return payloads.message(message)


def delete(world: World, request: Request) -> None:
    channel = find_channel(world, request)
    message = find_message(channel, request)
    if message.author is not world.bot:
        require(channel, "manage_messages")
    world.delete_message(message)


def bulk_delete(world: World, request: Request) -> None:
    channel = find_channel(world, request)
    require(channel, "manage_messages")
    ids = [int(each) for each in request.body.get("messages", ())]
    if not 2 <= len(ids) <= 100:
        raise ApiError(50016)
    check_form(len(set(ids)) == len(ids), "messages cannot be duplicated")
    world.purge(channel, [channel.by_id[each] for each in ids if each in channel.by_id])


def get(world: World, request: Request) -> Json:
    channel = find_channel(world, request)
    if not may(channel, "read_message_history"):
        raise ApiError(50001)
    return _as_read(world, find_message(channel, request))


def history(world: World, request: Request) -> list[Json]:
    channel, query = find_channel(world, request), request.params
    limit = int(query.get("limit", 50))
    check_form(1 <= limit <= 100, "limit must be 1 to 100")
    if not may(channel, "read_message_history"):
        return []
    ids = list(channel.by_id)
    if "after" in query:
        ids = [each for each in ids if each > int(query["after"])][:limit]
    elif "around" in query:
        start = max(0, sum(each < int(query["around"]) for each in ids) - limit // 2)
        ids = ids[start : start + limit]
    elif "before" in query:
        ids = [each for each in ids if each < int(query["before"])]
    return [_as_read(world, channel.by_id[each]) for each in reversed(ids[-limit:])]


def _as_read(world: World, message: Message) -> Json:
    data = payloads.message(message)
    if not world.application.may_read_content and payloads.needs_content_intent(message, world.bot):
        return payloads.blanked(data)
    return data


def _require_media(channel: Channel, request: Request) -> None:
    if request.uploads:
        require(channel, "attach_files")
    if request.body.get("embeds"):
        require(channel, "embed_links")


def _sent_with(world: World, nonce: str | int | None) -> Message | None:
    """The recent message with this nonce, in whichever channel and even if since deleted."""
    cutoff = time.monotonic() - world.nonce_seconds
    while world.nonces and next(iter(world.nonces.values())).at <= cutoff:
        world.nonces.popitem(last=False)
    return None if nonce is None else world.nonces.get(str(nonce))


def _replied_to(channel: Channel, body: Json) -> Message | None:
    reference = body.get("message_reference")
    if not reference:
        return None
    if not may(channel, "read_message_history"):
        raise ApiError(160002)
    target = channel.by_id.get(int(reference["message_id"]))
    check_form(target or not reference.get("fail_if_not_exists", True), "Unknown message")
    return target
