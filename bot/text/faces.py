"""A card as an emoji or a few characters, for a button or a short line."""

from bot.game.cards import Card, Joker, OwnPicture, Picture, Side, Suit, Suited
from bot.text.names import literal
from bot.text.packs import shortened

_SUITS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
_LONGEST_NAME = 12  # so that two fit in one line, and the buttons below it do not move
_JOKER = "🃏"
_PICTURES = {
    "apple": "🍎", "banana": "🍌", "grapes": "🍇", "watermelon": "🍉", "carrot": "🥕",
    "pizza": "🍕", "ice_cream": "🍦", "mushroom": "🍄", "dog": "🐶", "cat": "🐱",
    "frog": "🐸", "pig": "🐷", "panda": "🐼", "penguin": "🐧", "fish": "🐟",
    "crab": "🦀", "butterfly": "🦋", "turtle": "🐢", "elephant": "🐘", "bee": "🐝",
    "car": "🚗", "rocket": "🚀", "sailboat": "⛵", "bicycle": "🚲", "house": "🏠",
    "tree": "🌳", "cactus": "🌵", "tulip": "🌷", "sun": "☀️", "snail": "🐌",
    "rainbow": "🌈", "snowman": "⛄", "umbrella": "☔", "balloon": "🎈", "gift": "🎁",
    "football": "⚽", "guitar": "🎸", "key": "🔑", "crown": "👑", "scissors": "✂️",
}  # fmt: skip


def short_name(card: Card) -> str:
    if isinstance(card, Suited):
        return f"{card.rank}{_SUITS[card.suit]}"
    if isinstance(card, Picture):
        return _PICTURES[card.name]
    if isinstance(card, OwnPicture):
        return literal(shortened(card.name, _LONGEST_NAME))
    if isinstance(card, Side):
        return card.text
    return _JOKER if isinstance(card, Joker) else str(card)
