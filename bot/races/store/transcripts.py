"""The stored form of a board's cards and moves, which outlives the board."""

import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from bot.game.actions import Deal, Flip
from bot.game.cards import Side, parse_card
from bot.game.labels import Label
from bot.races.rules.review import Transcript
from bot.store import codec
from bot.store.database import Database, Transaction

_ACTIONS = "SELECT action FROM actions WHERE game_id = ? ORDER BY step"


async def of_board(tx: Transaction, game_id: int) -> Transcript:
    return _from_actions(await tx.execute_fetchall(_ACTIONS, (game_id,)))


async def load(db: Database, attempt_id: int) -> Transcript | None:
    """None if the moves were not kept. It may have cards that the player has not seen."""
    # The board first, because its transcript is saved when it is deleted.
    if actions := await db.report(_ACTIONS, (attempt_id,)):
        return _from_actions(actions)
    rows = await db.report(
        "SELECT transcript FROM attempts WHERE id = ? AND transcript NOT NULL", (attempt_id,)
    )
    return _decoded(rows[0][0]) if rows else None


async def of_race(db: Database, race_id: int) -> Iterator[Transcript]:
    """Those of its players whose boards are over."""
    rows = await db.report(
        "SELECT transcript FROM attempts WHERE race_id = ? AND status AND transcript NOT NULL",
        (race_id,),
    )
    return (_decoded(data) for (data,) in rows)


def encoded(transcript: Transcript) -> bytes:
    labels = list(dict.fromkeys(transcript.spots))
    spots = "".join(chr(ord("a") + labels.index(label)) for label in transcript.spots)
    cards = [(c.pair, c.text) if isinstance(c, Side) else str(c) for c in transcript.order]
    stored = [cards, " ".join(map(str, labels)), spots]
    return zlib.compress(json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode())


def _decoded(data: bytes) -> Transcript:
    cards, turned, spots = json.loads(zlib.decompress(data))
    labels = [Label.parse(each) for each in turned.split()]
    return Transcript(
        tuple(parse_card(card) if isinstance(card, str) else Side(*card) for card in cards),
        tuple(labels[ord(letter) - ord("a")] for letter in spots),
    )


def _from_actions(rows: Iterable[Any]) -> Transcript:
    deal, *actions = (codec.load_action(text) for (text,) in rows)
    assert isinstance(deal, Deal)
    spots = (label for each in actions if isinstance(each, Flip) for label in each.labels)
    return Transcript(deal.cards, tuple(spots))
