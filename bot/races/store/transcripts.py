"""The stored form of a board's cards and moves, which outlives the board."""

import json
import zlib
from collections.abc import Iterable
from typing import Any

from bot.game.actions import Deal, Flip
from bot.game.cards import Card, Side, parse_card
from bot.game.labels import Label
from bot.races.rules.review import Transcript
from bot.store import codec
from bot.store.database import Database, Transaction
from bot.uploads.word_lists.emoji import EMOJI_MARKUP

_ACTIONS = "SELECT action FROM actions WHERE game_id = ? ORDER BY step"

# With the rest of its rows, a practice then takes under 1 KB.
_MOST_BYTES = 600
# The sides of a word list are cut to the first of these lengths at which the transcript fits.
_LONGEST_SIDES = (40, 30, 20, 14, 8)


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


def encoded(transcript: Transcript) -> bytes:
    labels = list(dict.fromkeys(transcript.spots))
    spots = "".join(chr(ord("a") + labels.index(label)) for label in transcript.spots)
    for longest in _LONGEST_SIDES:
        cards = [_stored_card(card, longest) for card in transcript.order]
        stored = [cards, " ".join(map(str, labels)), spots]
        data = zlib.compress(json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode())
        if len(data) <= _MOST_BYTES:
            break
    return data


def _decoded(data: bytes) -> Transcript:
    cards, turned, spots = json.loads(zlib.decompress(data))
    labels = [Label.parse(each) for each in turned.split()]
    return Transcript(
        tuple(parse_card(card) if isinstance(card, str) else Side(*card) for card in cards),
        tuple(labels[ord(letter) - ord("a")] for letter in spots),
    )


def _stored_card(card: Card, longest: int) -> str | tuple[int, str]:
    if not isinstance(card, Side):
        return str(card)
    is_whole = len(card.text) <= longest or EMOJI_MARKUP.fullmatch(card.text)
    return card.pair, card.text if is_whole else f"{card.text[: longest - 1]}…"


def _from_actions(rows: Iterable[Any]) -> Transcript:
    deal, *actions = (codec.load_action(text) for (text,) in rows)
    assert isinstance(deal, Deal)
    spots = (label for each in actions if isinstance(each, Flip) for label in each.labels)
    return Transcript(deal.cards, tuple(spots))
