"""Every REST route, under the name by which faults and the log know it."""

from collections.abc import Callable
from typing import NamedTuple

from tests.loopback.api import channels, interactions, messages, startup
from tests.loopback.log import Request
from tests.loopback.world import World


class Route(NamedTuple):
    method: str
    path: str
    handler: Callable[[World, Request], object]  # Returns the JSON, or None for a 204.


COMMANDS = "/applications/{application}/commands"
CHANNEL = "/channels/{channel:[0-9]+}"
MESSAGE = CHANNEL + "/messages/{message:[0-9]+}"
WEBHOOK = "/webhooks/{application}/{token}"
REPLY = WEBHOOK + "/messages/{message}"

ROUTES = {
    "me": Route("GET", "/users/@me", startup.me),
    "application": Route("GET", "/oauth2/applications/@me", startup.application),
    "gateway": Route("GET", "/gateway/bot", startup.gateway),
    "commands": Route("GET", COMMANDS, startup.commands),
    "sync": Route("PUT", COMMANDS, startup.sync),
    "get_guild": Route("GET", "/guilds/{guild:[0-9]+}", channels.guild),
    "get_member": Route("GET", "/guilds/{guild:[0-9]+}/members/{user:[0-9]+}", channels.member),
    "get_channel": Route("GET", CHANNEL, channels.get),
    "edit_thread": Route("PATCH", CHANNEL, channels.edit_thread),
    "delete_channel": Route("DELETE", CHANNEL, channels.delete),
    "create_thread": Route("POST", CHANNEL + "/threads", channels.create_thread),
    "create_message_thread": Route("POST", MESSAGE + "/threads", channels.create_thread),
    "add_to_thread": Route("PUT", CHANNEL + "/thread-members/{user}", channels.add_to_thread),
    "send": Route("POST", CHANNEL + "/messages", messages.send),
    "edit": Route("PATCH", MESSAGE, messages.edit),
    "delete": Route("DELETE", MESSAGE, messages.delete),
    "bulk_delete": Route("POST", CHANNEL + "/messages/bulk-delete", messages.bulk_delete),
    "get_message": Route("GET", MESSAGE, messages.get),
    "history": Route("GET", CHANNEL + "/messages", messages.history),
    "callback": Route("POST", "/interactions/{id}/{token}/callback", interactions.callback),
    "followup": Route("POST", WEBHOOK, interactions.followup),
    # These three serve both "@original" and follow-ups.
    "get_reply": Route("GET", REPLY, interactions.get_reply),
    "edit_reply": Route("PATCH", REPLY, interactions.edit_reply),
    "delete_reply": Route("DELETE", REPLY, interactions.delete_reply),
}
