"""Checking the body of a message, and writing it into one."""

import re

from tests.loopback.api.components import check_ordinary, check_v2
from tests.loopback.errors import ApiError, check_form
from tests.loopback.log import Upload
from tests.loopback.model import EPHEMERAL, LOADING, V2, Attachment, Json, Message, User
from tests.loopback.world import World

MAX_UPLOAD = 10 << 20
MENTION = re.compile(r"<@!?(\d+)>")


def mentioned(world: World, text: str) -> list[User]:
    ids = dict.fromkeys(map(int, MENTION.findall(text)))
    return [world.users[user_id] for user_id in ids if user_id in world.users]


def write(world: World, message: Message, body: Json, uploads: dict[int, Upload]) -> None:
    """Set the fields that `body` names and keep the rest. An invalid body changes nothing."""
    content = str(body.get("content", message.content) or "")
    components = body.get("components", message.components) or []
    embeds = body.get("embeds", message.embeds) or []
    attachments = _attachments(world, message, body, uploads)
    check_form(len(content) <= 2000, "content must be 2000 or fewer in length")
    check_form(len(embeds) <= 10, "embeds must be 10 or fewer in length")
    flags = _flags(message, body)
    if flags & V2:
        check_form(not content and not embeds, "a V2 message has no content or embeds")
        check_v2(components, attachments)
    else:
        check_ordinary(components)
    if not (content.strip() or components or embeds or (attachments and not flags & V2)):
        raise ApiError(50006)
    message.content, message.components = content, components
    message.embeds, message.attachments = embeds, attachments
    message.flags = flags


def pings(world: World, message: Message, body: Json) -> list[User]:
    """Whom a new message notifies, given its `allowed_mentions`."""
    users = mentioned(world, message.text)
    allowed = body.get("allowed_mentions") or {"parse": ["users"], "replied_user": True}
    if "users" not in allowed.get("parse", ()):
        users = [user for user in users if user.id in map(int, allowed.get("users", ()))]
    if message.reply_to and allowed.get("replied_user") and message.reply_to.author not in users:
        users.append(message.reply_to.author)
    return users


def _flags(message: Message, body: Json) -> int:
    if body.get("flags") is None:
        return message.flags & ~LOADING
    check_form(body["flags"] & V2 or not message.v2, "the V2 flag cannot be removed")
    return message.flags & EPHEMERAL | body["flags"] & ~(EPHEMERAL | LOADING)


def _attachments(
    world: World, message: Message, body: Json, uploads: dict[int, Upload]
) -> list[Attachment]:
    """Uploads are added to the files already there, unless `attachments` lists what stays."""
    listed = {int(entry["id"]): entry for entry in body.get("attachments") or ()}
    files = [file for file in message.attachments if "attachments" not in body or file.id in listed]
    for index, upload in uploads.items():
        entry = listed.get(index, {})
        description = entry.get("description")
        check_form(len(description or "") <= 1024, "description must be 1024 or fewer in length")
        if len(upload.data) > MAX_UPLOAD:
            raise ApiError(40005)
        name, data = entry.get("filename", upload.filename), upload.data if world.retain else None
        files.append(Attachment(world.new_id(), name, description, len(upload.data), data))
    check_form(len(files) <= 10, "attachments must be 10 or fewer in length")
    return files
