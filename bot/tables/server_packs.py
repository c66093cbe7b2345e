"""Looks up the cards of a server's own packs, to check a game's options and to deal."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from bot.game.actions import Deal
from bot.game.cards import Emoji
from bot.game.dealing import shuffled
from bot.game.options import Options
from bot.game.packs import Pack
from bot.game.puzzle import Puzzle
from bot.game.refusal import Refused
from bot.game.server_packs import EMOJI, FEWEST_PAIRS, OwnPairs, is_valid_name
from bot.store import packs
from bot.store.database import Database


class ServerPacks:
    """`usable_emoji` gives the emoji of a server that the bot may show."""

    def __init__(self, db: Database, usable_emoji: Callable[[int], Iterable[Emoji]]) -> None:
        self._db = db
        self._usable_emoji = usable_emoji

    async def names(self, guild_id: int) -> list[str]:
        """`emoji`, and the names of the server's word lists."""
        return [EMOJI, *await packs.names(self._db, guild_id)]

    async def fit(self, guild_id: int, options: Options, *, exact: bool = False) -> Options:
        """`options` with no more pairs than their pack has. If `exact`, too many are refused."""
        if isinstance(options.pack, Pack):
            return options
        most = (await self._pairs(guild_id, options.pack)).most_dealt
        _require(options.pack, most, options.pairs if exact else FEWEST_PAIRS)
        return replace(options, pairs=min(options.pairs, most))

    async def shuffled(
        self, guild_id: int, options: Options, rng: Random, puzzle: Puzzle | None = None
    ) -> Deal:
        """A fresh deal of any pack. Refused if a server's pack is gone or has become too small."""
        if isinstance(options.pack, Pack):
            return shuffled(options, rng, puzzle)
        own = await self._pairs(guild_id, options.pack)
        _require(options.pack, own.most_dealt, options.pairs)
        return shuffled(options, rng, puzzle, own)

    async def _pairs(self, guild_id: int, name: str) -> OwnPairs:
        if name == EMOJI:
            return OwnPairs.of_emoji(self._usable_emoji(guild_id))
        words = await packs.load(self._db, guild_id, name) if is_valid_name(name) else None
        if words is None:
            known = [*Pack, *await self.names(guild_id)]
            raise Refused("unknown_pack", known=", ".join(f"`{each}`" for each in known))
        return OwnPairs.of_words(words)


def _require(name: str, most: int, wanted: int) -> None:
    if most < FEWEST_PAIRS:  # a word list is never saved with so few
        raise Refused("too_few_emoji", found=most, least=FEWEST_PAIRS)
    if most < wanted:
        raise Refused("pack_too_small", name=name, most=most, wanted=wanted)
