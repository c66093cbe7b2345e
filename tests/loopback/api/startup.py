"""The routes a bot calls before it connects to the gateway."""

from tests.loopback import payloads
from tests.loopback.errors import check_form
from tests.loopback.log import Request
from tests.loopback.model import Json, User
from tests.loopback.world import World

_NESTED = ("options", "choices")


def me(world: World, _: Request) -> Json:
    return payloads.user(world.bot)


def application(world: World, _: Request) -> Json:
    return {
        "id": str(world.application.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": payloads.user(User(1, "Owner")),
        "verify_key": "",
        "flags": world.application.flags,
        "approximate_guild_count": sum(guild.has_bot for guild in world.guilds.values()),
    }


def gateway(world: World, _: Request) -> Json:
    return {
        "url": world.gateway.url,
        "shards": world.application.shards,
        "session_start_limit": {
            "total": 1000,
            "remaining": world.application.logins_left,
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        },
    }


def commands(world: World, request: Request) -> list[Json]:
    translated = request.params.get("with_localizations") == "true"
    return [_as_listed(command, translated) for command in world.application.commands]


def _as_listed(spec: Json, translated: bool) -> Json:
    """Discord leaves out what is empty or false, and writes permissions as text."""
    listed = {
        key: [_as_listed(each, translated) for each in value] if key in _NESTED else value
        for key, value in spec.items()
        if value is not False
        and value not in (None, [], {})
        and (translated or not key.endswith("_localizations"))
    }
    if "default_member_permissions" in listed:
        listed["default_member_permissions"] = str(listed["default_member_permissions"])
    return listed


def sync(world: World, request: Request) -> list[Json]:
    app = world.application
    for command in request.body:
        _check_command(command)
    ids = {command["name"]: command["id"] for command in app.commands}
    app.commands = [
        command
        | {"id": ids.get(command["name"]) or str(world.new_id()), "application_id": str(app.id)}
        for command in request.body
    ]
    return app.commands


def _check_command(spec: Json) -> None:
    name, options = spec["name"], spec.get("options", ())
    check_form(1 <= len(name) <= 32, f"the name {name} must be 1 to 32 in length")
    check_form(len(spec.get("description", "")) <= 100, f"{name} has too long a description")
    check_form(len(options) <= 25, f"{name} has over 25 options")
    check_form(len(spec.get("choices", ())) <= 25, f"{name} has over 25 choices")
    for option in options:
        _check_command(option)
