"""Views to draw."""

from dataclasses import replace

from bot.game.rules import apply
from bot.game.view import Event, News, Turned
from tests.playing import dealt, flip_of, match, miss

VARIATIONS = [
    {},
    {"jokers": True},
    {"pack": "mini", "layout": "compact"},
    {"pack": "mini", "layout": "spaghetti"},
    {"pack": "euchre", "layout": "circle"},
    {"pack": "pictures", "pairs": 40},
    {"pack": "pictures", "layout": "spaghetti", "jokers": True},
    {"layout": "spaghetti"},
    {"layout": "heart"},
    {"decks": 2},
    {"decks": 2, "jokers": True, "layout": "spaghetti"},
    {"decks": 2, "jokers": True, "layout": "diamond"},
    {"decks": 4, "jokers": True},
    {"decks": 4, "jokers": True, "layout": "compact"},
]


def named(options):
    return "-".join(f"{name}={value}" for name, value in options.items()) or "classic"


def showing(*cards, event=Event.OPENED):
    """The classic table with `cards` face up at B3 and B7."""
    view = dealt().view()
    labels = [spot.label for spot in view.spread.spots[15:20:4]][: len(cards)]
    return replace(
        view,
        face_up=tuple(map(Turned, labels, cards)),
        face_down=tuple(label for label in view.face_down if label not in labels),
        news=News(event, 0),
    )


def round_of(game, misses=0):
    """The views of a whole round, with `misses` before each match for as long as one can miss."""
    views = [game.view()]
    while game.lying:
        for _ in range(misses if len(game.lying) > 16 else 0):
            views.append(apply(game, flip_of(game, game.lying[-1])).view())
            game = miss(game)
            views.append(game.view())
        game = match(game)
        views.append(game.view())
    return views
