"""The stored form of options, lobbies and actions: compact JSON that later versions must read."""

import json
from functools import lru_cache
from typing import Any, assert_never

from bot.game.actions import (
    Abandon,
    Action,
    Deal,
    Flip,
    Kick,
    KickIdle,
    Leave,
    OutOfTime,
    RemoveBot,
    Solve,
    Stop,
    TimeOut,
    TimeUp,
    VoteStop,
)
from bot.game.cards import parse_card
from bot.game.labels import Label
from bot.game.layouts import Spot, Spread
from bot.game.lobby import Closing, Lobby
from bot.game.options import Options
from bot.game.puzzle import Puzzle
from bot.game.seats import Person

_SEAT_ACTIONS: dict[str, type[OutOfTime | Leave | RemoveBot | Kick | KickIdle | VoteStop]] = {
    "out_of_time": OutOfTime,
    "leave": Leave,
    "remove_bot": RemoveBot,
    "kick": Kick,
    "kick_idle": KickIdle,
    "vote_stop": VoteStop,
}
_SEAT_ACTION_NAMES = {kind: name for name, kind in _SEAT_ACTIONS.items()}


def dump_options(options: Options) -> str:
    return _json(options.values())


@lru_cache(maxsize=256)
def load_options(text: str) -> Options:
    return Options.of(json.loads(text))


def dump_lobby(lobby: Lobby) -> str:
    return _json(
        {
            "options": lobby.options.values(),
            "people": [[each.id, each.name, each.username] for each in lobby.people],
            "kicked": sorted(lobby.kicked),
            "closed": lobby.closed,
            "chosen": None if lobby.chosen is None else dict(lobby.chosen),
            "expected": lobby.expected,
            "follows": lobby.follows,
            "has_new_host": lobby.has_new_host,
            "draft": lobby.draft,
        }
    )


def load_lobby(text: str) -> Lobby:
    stored = json.loads(text)
    return Lobby(
        Options.of(stored["options"]),
        tuple(Person(*person) for person in stored["people"]),
        frozenset(stored["kicked"]),
        stored["closed"] and Closing(stored["closed"]),
        stored.get("chosen"),
        tuple(stored.get("expected", ())),
        stored.get("follows"),
        stored.get("has_new_host", False),
        stored.get("draft", ""),
    )


def dump_action(action: Action) -> str:
    match action:
        case Flip(seat, labels, millis):
            return _json(["flip", seat, " ".join(map(str, labels)), millis])
        case Deal(cards, spread, in_order=True):
            return _json(["order", " ".join(map(str, cards)), _dump_spread(spread)])
        case Deal(cards, spread, puzzle, seconds_each=seconds):
            rebus = puzzle and [puzzle.id, puzzle.answers, puzzle.clue]
            dealt = ["deal", " ".join(map(str, cards)), _dump_spread(spread), rebus]
            return _json(_with_time(dealt, seconds))
        case Solve(seat, right, millis):
            return _json(_with_time(["solve", seat, right], millis))
        case TimeOut(seat, millis):
            return _json(_with_time(["time_out", seat], millis))
        case Abandon():
            return _json(["abandon"])
        case Stop():
            return _json(["stop"])
        case TimeUp():
            return _json(["time_up"])
        case OutOfTime() | Leave() | RemoveBot() | Kick() | KickIdle() | VoteStop():
            return _json([_SEAT_ACTION_NAMES[type(action)], action.seat])
    assert_never(action)


def load_action(text: str) -> Action:
    match json.loads(text):
        case ["flip", int(seat), str(labels), int(millis)]:
            return Flip(seat, tuple(map(Label.parse, labels.split())), millis)
        case ["deal", str(cards), str(spread), rebus, *seconds]:
            puzzle = rebus and Puzzle(rebus[0], tuple(rebus[1]), tuple(rebus[2]))
            dealt = tuple(map(parse_card, cards.split()))
            return Deal(dealt, _load_spread(spread), puzzle, False, *seconds)
        case ["order", str(cards), str(spread)]:
            return Deal(tuple(map(parse_card, cards.split())), _load_spread(spread), in_order=True)
        case ["solve", int(seat), bool(right), *millis]:
            return Solve(seat, right, *millis)
        case ["time_out", int(seat), *millis]:
            return TimeOut(seat, *millis)
        case ["abandon"]:
            return Abandon()
        case ["stop"]:
            return Stop()
        case ["time_up"]:
            return TimeUp()
        case [str(name), int(seat)] if name in _SEAT_ACTIONS:
            return _SEAT_ACTIONS[name](seat)
    raise ValueError(f"not an action: {text[:40]!r}")


def _with_time(fields: list[Any], time: int | None) -> list[Any]:
    return [*fields, time] if time else fields


def _dump_spread(spread: Spread) -> str:
    spots = (f"{spot.label},{spot.x},{spot.y},{spot.tilt}" for spot in spread.spots)
    return " ".join([f"{spread.width},{spread.height}", *spots])


@lru_cache(maxsize=64)  # most tables have one of a few spreads, and so can share it
def _load_spread(text: str) -> Spread:
    (width, height), *spots = (part.split(",") for part in text.split())
    return Spread(
        int(width),
        int(height),
        tuple(Spot(Label.parse(label), *map(int, numbers)) for label, *numbers in spots),
    )


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
