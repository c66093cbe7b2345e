"""Acting as Discord's users."""

import time

from tests.loopback import payloads
from tests.loopback.api.content import MAX_UPLOAD, mentioned
from tests.loopback.model import Channel, Interaction, Json, Message, User, walk
from tests.loopback.world import World

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL = 2, 3, 4, 5
SUBCOMMAND, GROUP, USER_OPTION = 1, 2, 6


class Person:
    """Someone at a Discord client. Every action returns at once, without waiting for the bot.

    What no client could do, such as clicking a missing button, raises `LookupError`. People's own
    permissions are reported to the bot but never stop them.
    """

    def __init__(self, world: World, user: User) -> None:
        self.user = user
        self.id = user.id
        self.mention = user.mention
        self._world = world

    def type(
        self, channel: Channel, text: str, *, reply_to: Message | None = None, ping: bool = True
    ) -> Message:
        """Post a message. `ping` is whether a reply notifies the author it replies to."""
        world = self._world
        self._enter(channel)
        message = Message(world.new_id(), channel, self.user, text, reply_to=reply_to)
        message.pings = mentioned(world, text)
        if reply_to and ping and reply_to.author not in message.pings:
            message.pings.append(reply_to.author)
        world.post(message)
        return message

    def slash(self, channel: Channel, command: str, /, **options: object) -> Interaction:
        """Run a synced command: `slash(channel, "pelman kick", player=bob)`.

        An option with choices takes the choice's value, and a user option a `Person`.
        """
        return self._interact(COMMAND, channel, self._command(channel, command, options))

    def autocomplete(self, channel: Channel, command: str, /, **options: object) -> Interaction:
        """Start typing the last of `options`. The answer arrives in the interaction's `choices`."""
        data = self._command(channel, command, options, focus=list(options)[-1])
        return self._interact(AUTOCOMPLETE, channel, data)

    def click(self, message: Message, name: str) -> Interaction:
        """Press a button, by label or custom id. For a stale click, pass an earlier `copy.copy`."""
        return self._use(message, name, {})

    def select(self, message: Message, name: str, *values: str) -> Interaction:
        """Choose from a string select, by placeholder or custom id."""
        return self._use(message, name, {"values": list(values)})

    def submit(self, opener: Interaction, *values: str) -> Interaction:
        """Fill in, from the top, the text fields of the modal that answered `opener`."""
        if opener.modal is None:
            raise LookupError("That interaction opened no modal")
        fields = [part for part in walk(opener.modal["components"]) if part["type"] == 4]
        rows = [
            {"type": 1, "components": [{"type": 4, "custom_id": part["custom_id"], "value": value}]}
            for part, value in zip(fields, values, strict=True)
        ]
        data = {"custom_id": opener.modal["custom_id"], "components": rows}
        return self._interact(MODAL, opener.channel, data, opener.source)

    def _use(self, message: Message, name: str, extra: Json) -> Interaction:
        part = message.component(name)
        if message.deleted or part is None or part.get("disabled"):
            raise LookupError(f"{name!r} cannot be used on {message}, which has {message.labels}")
        data = {"custom_id": part["custom_id"], "component_type": part["type"]} | extra
        return self._interact(COMPONENT, message.channel, data, message)

    def _command(self, channel: Channel, command: str, values: Json, focus: str = "") -> Json:
        top_name, *path = command.removeprefix("/").split()
        spec = _named(self._world.application.commands, top_name)
        users, members = {}, {}
        data = {"id": spec["id"], "name": top_name, "type": 1, "options": []}
        options = data["options"]
        for name in path:
            spec = _named(spec.get("options", []), name)
            options.append({"name": name, "type": spec["type"], "options": []})
            options = options[0]["options"]
        for option in spec.get("options", []):
            needed = option.get("required") and not focus and option["name"] not in values
            if needed or option["type"] in (SUBCOMMAND, GROUP):
                raise LookupError(f"/{command} needs more, such as {option['name']!r}")
        for name, value in values.items():
            option = _named(spec.get("options", []), name)
            choices = [choice["value"] for choice in option.get("choices", [])]
            if choices and value not in choices:
                raise LookupError(f"{name} is one of {choices}, not {value!r}")
            if option["type"] == USER_OPTION:
                user, value = self._world.users[value.id], str(value.id)
                users[value], members[value] = payloads.user(user), _member(user, channel)
            focused = {"focused": True} if name == focus else {}
            options.append({"name": name, "type": option["type"], "value": value} | focused)
        return data | {"resolved": {"users": users, "members": members}}

    def _enter(self, channel: Channel) -> None:
        if channel.id not in self._world.channels:
            raise LookupError(f"{channel} has been deleted")
        if channel.archived and not channel.locked:
            self._world.update_thread(channel, archived=False)

    def _interact(
        self, kind: int, channel: Channel, data: Json, source: Message | None = None
    ) -> Interaction:
        world, guild = self._world, channel.guild
        self._enter(channel)
        known, cutoff = world.interactions, time.monotonic() - world.token_seconds
        while known and next(iter(known.values())).at < cutoff:
            known.popitem(last=False)
        live_source = source and channel.by_id.get(source.id, source)
        interaction = Interaction(world.new_id(), kind, self.user, channel, live_source)
        known[interaction.token] = interaction
        event = {
            "id": str(interaction.id),
            "application_id": str(world.application.id),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "data": data,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "guild_locale": guild.locale,
            "locale": self.user.locale,
            "channel_id": str(channel.id),
            "channel": payloads.channel(channel, world.bot),
            "member": _member(self.user, channel),
            "app_permissions": str(channel.bot_permissions),
            "attachment_size_limit": MAX_UPLOAD,
            "authorizing_integration_owners": {"0": str(guild.id)},
            "context": 0,
        }
        if source:
            event["message"] = payloads.message(source)
        if guild.available:  # the commands can be installed without the bot
            world.gateway.dispatch(guild, "INTERACTION_CREATE", event)
        return interaction


def _member(user: User, channel: Channel) -> Json:
    return payloads.member(user, channel.guild) | {"permissions": str(user.permissions)}


def _named(specs: list[Json], name: str) -> Json:
    for spec in specs:
        if spec["name"] == name:
            return spec
    raise LookupError(f"The bot has synced no {name!r}, only {[spec['name'] for spec in specs]}")
