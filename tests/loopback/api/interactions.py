"""Routes that answer an interaction. They need none of the channel's permissions."""

import time

from tests.loopback import payloads
from tests.loopback.api import components, content
from tests.loopback.errors import ApiError, check_form
from tests.loopback.log import Request, Upload
from tests.loopback.model import EPHEMERAL, LOADING, V2, Interaction, Json, Message
from tests.loopback.world import World

MESSAGE, THINK, DEFER, UPDATE, CHOICES, MODAL = range(4, 10)
ALLOWED = {  # By the type of the interaction: command, component, autocomplete, modal.
    2: {MESSAGE, THINK, MODAL},
    3: {MESSAGE, THINK, DEFER, UPDATE, MODAL},
    4: {CHOICES},
    5: {MESSAGE, THINK, DEFER, UPDATE},
}


def callback(world: World, request: Request) -> Json | None:
    interaction = world.interactions.get(request.params["token"])
    if interaction and interaction.callback is not None:
        raise ApiError(40060)
    if interaction is None or time.monotonic() - interaction.at > world.ack_seconds:
        raise ApiError(10062)
    kind, data = request.body.get("type"), request.body.get("data") or {}
    check_form(kind in ALLOWED[interaction.type], f"type {kind} cannot answer this interaction")
    if kind in (THINK, DEFER):
        check_form(not (data.get("flags") or 0) & V2, "a deferral cannot carry the V2 flag")
    if kind in (MESSAGE, THINK):
        interaction.original = _post(world, interaction, data, request.uploads, kind == THINK)
    elif kind == UPDATE:
        # Unlike an edit, this has been reported to drop the files that it does not list.
        data = {"attachments": []} | data
        interaction.original = _edit(world, _existing(interaction.source), data, request.uploads)
    elif kind == DEFER:
        interaction.original = interaction.source
    elif kind == CHOICES:
        check_form(len(data["choices"]) <= 25, "choices must be 25 or fewer in length")
        interaction.choices = data["choices"]
    else:
        check_form(1 <= len(data["title"]) <= 45, "title must be 1 to 45 in length")
        components.check_modal(data["components"])
        interaction.modal = data
    interaction.callback, interaction.answered_at = kind, request.received_at
    if kind != THINK:
        interaction.settled.set()
    wanted = request.params.get("with_response", "").lower() in ("1", "true")
    return _receipt(interaction) if wanted else None


def followup(world: World, request: Request) -> Json:
    interaction = _acknowledged(world, request)
    original = interaction.original
    if original and original.flags & LOADING and not original.deleted:
        # The first follow-up takes the place of "thinking", and is as public as that was.
        message = _edit(world, original, request.body, request.uploads)
    else:
        message = _post(world, interaction, request.body, request.uploads)
    interaction.settled.set()
    return payloads.message(message)


def get_reply(world: World, request: Request) -> Json:
    return payloads.message(_reply(_acknowledged(world, request), request))


def edit_reply(world: World, request: Request) -> Json:
    interaction = _acknowledged(world, request)
    message = _edit(world, _reply(interaction, request), request.body, request.uploads)
    interaction.settled.set()
    return payloads.message(message)


def delete_reply(world: World, request: Request) -> None:
    interaction = _acknowledged(world, request)
    world.delete_message(_reply(interaction, request))
    interaction.settled.set()


def _acknowledged(world: World, request: Request) -> Interaction:
    interaction = world.interactions.get(request.params["token"])
    if interaction is None or time.monotonic() - interaction.at > world.token_seconds:
        raise ApiError(50027)
    if interaction.callback is None:
        raise ApiError(10015)
    return interaction


def _reply(interaction: Interaction, request: Request) -> Message:
    wanted = request.params["message"]
    if wanted == "@original":
        return _existing(interaction.original)
    own = (interaction.original, *interaction.messages)
    return _existing(next((each for each in own if each and str(each.id) == wanted), None))


def _existing(message: Message | None) -> Message:
    if message is None or message.deleted:
        raise ApiError(10008)
    return message


def _post(
    world: World,
    interaction: Interaction,
    body: Json,
    uploads: dict[int, Upload],
    thinking: bool = False,
) -> Message:
    if interaction.channel.id not in world.channels:
        raise ApiError(10003)
    message = Message(world.new_id(), interaction.channel, world.bot)
    message.flags = (body.get("flags") or 0) & EPHEMERAL
    message.interaction = {
        "id": str(interaction.id),
        "type": interaction.type,
        "user": payloads.user(interaction.user),
        "authorizing_integration_owners": {},
    }
    if interaction.source:
        message.interaction["interacted_message_id"] = str(interaction.source.id)
    if interaction.original:
        message.interaction["original_response_message_id"] = str(interaction.original.id)
    if thinking:
        message.flags |= LOADING
    else:
        content.write(world, message, body, uploads)
        message.pings = content.pings(world, message, body)
    interaction.messages.append(message)
    world.post(message)
    return message


def _edit(world: World, message: Message, body: Json, uploads: dict[int, Upload]) -> Message:
    if message.channel.archived and not message.ephemeral:
        raise ApiError(50083)
    content.write(world, message, body, uploads)
    world.mark_edited(message)
    return message


def _receipt(interaction: Interaction) -> Json:
    about: Json = {"id": str(interaction.id), "type": interaction.type}
    resource: Json = {"type": interaction.callback}
    if message := interaction.original:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = bool(message.flags & LOADING)
        about["response_message_ephemeral"] = message.ephemeral
        if interaction.callback in (MESSAGE, UPDATE):
            resource["message"] = payloads.message(message)
    return {"interaction": about, "resource": resource}
