"""Looks up the cards of a server's own packs, to check a game's options and to deal."""

import asyncio
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random

from bot.game import word_pairs
from bot.game.actions import Deal
from bot.game.cards import PICTURES, Card, Emoji, Picture
from bot.game.dealing import shuffled
from bot.game.options import Options, Value, with_pack_kind
from bot.game.packs import Pack
from bot.game.puzzle import Puzzle
from bot.game.refusal import Refused
from bot.game.server_packs import EMOJI, FEWEST_PAIRS, OwnPairs, PicturePack, is_valid_name
from bot.game.word_pairs import PlayedPair, Progress, pair_key
from bot.store import packs, pair_history
from bot.store.database import Database


class ServerPacks:
    """`usable_emoji` gives the emoji of a server that the bot may show.

    A word list may have thousands of pairs, so whatever goes through them all runs in a thread.
    """

    def __init__(
        self, db: Database, usable_emoji: Callable[[int], Iterable[Emoji]], most_pictures: int = 0
    ) -> None:
        self._db = db
        self._usable_emoji = usable_emoji
        self.most_pictures = most_pictures  # for one server. With 0, none is played with either

    async def names(self, guild_id: int) -> list[str]:
        """`emoji`, and the names of the server's other packs."""
        kind = None if self.most_pictures else False
        return [EMOJI, *await packs.names(self._db, guild_id, of_pictures=kind)]

    async def picture_packs(self, guild_id: int) -> list[str]:
        return await packs.names(self._db, guild_id, of_pictures=True)

    async def resolved(self, guild_id: int, values: Mapping[str, Value]) -> dict[str, Value]:
        """Options as a member gave them, made ready for `Options.changed`."""
        known = await self.picture_packs(guild_id) if "pack" in values else ()
        return with_pack_kind(values, known)

    async def fit(self, guild_id: int, options: Options, *, exact: bool = False) -> Options:
        """`options` with no more pairs than their pack has. If `exact`, too many are refused."""
        if isinstance(options.pack, Pack):
            return options
        own = await self._pairs(guild_id, options.pack)
        most = await asyncio.to_thread(lambda: own.most_dealt)
        _require(options.pack, most, options.pairs if exact else FEWEST_PAIRS)
        return replace(options, pairs=min(options.pairs, most))

    async def shuffled(
        self,
        guild_id: int,
        options: Options,
        rng: Random,
        puzzle: Puzzle | None = None,
        *,
        member: int | None = None,
    ) -> Deal:
        """A fresh deal of any pack. Refused if a server's pack is gone or has become too small.

        A word list gives the pairs that `member` most needs to practise, or else random ones.
        """
        if isinstance(options.pack, Pack):
            return shuffled(options, rng, puzzle)
        own = await self._pairs(guild_id, options.pack)
        if member is not None:
            history = await pair_history.load(self._db, guild_id, member, options.pack)
            own = replace(own, history=history)
        _require(options.pack, await asyncio.to_thread(lambda: own.most_dealt), options.pairs)
        return await asyncio.to_thread(shuffled, options, rng, puzzle, own)

    async def rounds(
        self, guild_id: int, options: Options, sizes: Sequence[int], rng: Random
    ) -> list[Deal]:
        """A button board for each of `sizes`, with no more pairs than `options` or the pack has."""
        if isinstance(options.pack, Pack):
            own = OwnPairs(tuple((Picture(name), Picture(name)) for name in PICTURES))
        else:
            own = await self._pairs(guild_id, options.pack)

        def deal() -> list[Deal]:
            _require(options.pack, most := own.most_dealt, FEWEST_PAIRS)
            rounds = own.rounds((min(size, options.pairs, most) for size in sizes), rng)
            return [shuffled(replace(options, pairs=len(r.pairs)), rng, own=r) for r in rounds]

        return await asyncio.to_thread(deal)

    async def progress(self, guild_id: int, user_id: int, pack: str) -> Progress | None:
        """None unless `pack` is one of the server's word lists."""
        stored = await packs.find(self._db, guild_id, pack)
        if stored is None or stored.of_pictures:
            return None
        history = await pair_history.load(self._db, guild_id, user_id, pack)
        return await asyncio.to_thread(word_pairs.progress, stored.pairs, history)

    async def corrected(self, guild_id: int, pack: str, deal: Deal) -> Deal:
        """An earlier deal, with the corrections that its word list has had since."""
        if not await pair_history.corrected_keys(self._db, guild_id, pack):
            return deal
        now = await packs.current_pairs(self._db, guild_id, pack)
        return replace(deal, cards=word_pairs.corrected(deal.cards, now))

    async def played_pairs(
        self, guild_id: int, pack: str, order: Sequence[Card], spots: Sequence[Hashable]
    ) -> list[PlayedPair]:
        """As `word_pairs.missed_first`, with each pair as the list has it now, if it still does."""
        played = word_pairs.missed_first(order, spots)
        now = await packs.current_pairs(self._db, guild_id, pack) if played else {}
        return [PlayedPair(now.get(pair_key(sides), sides), missed) for sides, missed in played]

    async def _pairs(self, guild_id: int, name: str) -> OwnPairs:
        if name == EMOJI:
            return OwnPairs.of_emoji(self._usable_emoji(guild_id))
        stored = await packs.find(self._db, guild_id, name) if is_valid_name(name) else None
        if stored and stored.of_pictures and isinstance(name, PicturePack) and self.most_pictures:
            return OwnPairs.of_pictures(stored.pairs)
        if stored is None or stored.of_pictures or isinstance(name, PicturePack):
            known = [*Pack, *await self.names(guild_id)]
            raise Refused("unknown_pack", known=", ".join(f"`{each}`" for each in known))
        return await asyncio.to_thread(OwnPairs.of_words, stored.pairs)


def _require(name: str, most: int, wanted: int) -> None:
    if most < FEWEST_PAIRS:  # a word list is never saved with so few
        raise Refused("too_few_emoji", found=most, least=FEWEST_PAIRS)
    if most < wanted:
        raise Refused("pack_too_small", name=name, most=most, wanted=wanted)
