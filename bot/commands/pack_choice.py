"""The `pack` and `pairs` that a member chooses for a race, a practice or a party."""

from contextlib import suppress

from discord.app_commands import Choice

from bot.discord_ui.packs import suggestions
from bot.game.options import Options, Value
from bot.game.packs import Pack
from bot.game.refusal import Refused
from bot.races.rules.racing import race_options
from bot.store.servers import ServerSettings
from bot.tables.server_packs import ServerPacks


async def chosen_options(
    packs: ServerPacks, guild_id: int, settings: ServerSettings, pack: str | None, pairs: int | None
) -> Options:
    """Without `pack`, it is the server's default one if that will do, or else `pictures`."""

    async def with_pack(name: Value) -> Options:
        value = (await packs.resolved(guild_id, {"pack": name}))["pack"]
        return await fitted(packs, guild_id, race_options(str(value), pairs), exact=bool(pairs))

    if pack is None and (default := settings.defaults.get("pack")):
        with suppress(Refused):
            return await with_pack(default)
    return await with_pack(Pack.PICTURES if pack is None else pack)


async def fitted(
    packs: ServerPacks, guild_id: int, options: Options, *, exact: bool = False
) -> Options:
    """Like `ServerPacks.fit`, but a refusal suggests only the packs that a race can take."""
    try:
        return await packs.fit(guild_id, options, exact=exact)
    except Refused as refused:
        if refused.reason != "unknown_pack":
            raise
    known = ", ".join(f"`{name}`" for name in await _names(packs, guild_id))
    raise Refused("unknown_pack", known=known)


async def pack_suggestions(packs: ServerPacks, guild_id: int, typed: str) -> list[Choice[str]]:
    return suggestions(await _names(packs, guild_id), typed)


async def every_pack(packs: ServerPacks, guild_id: int, typed: str) -> list[Choice[str]]:
    """The suggestions for a table, which also takes playing cards."""
    return suggestions([*Pack, *await packs.names(guild_id)], typed)


async def _names(packs: ServerPacks, guild_id: int) -> list[str]:
    return [Pack.PICTURES, *await packs.names(guild_id)]
