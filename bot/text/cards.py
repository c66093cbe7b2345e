"""Cards as text: in words for screen readers, in a few characters for a button, and as a grid."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil

from bot.game.cards import Card, Emoji, Joker, OwnPicture, Picture, Side, Suit, Suited, emoji_on
from bot.game.labels import Label, spans
from bot.game.view import Event, View
from bot.text.catalogue import Words
from bot.text.limits import MOST_ALT_CHARACTERS
from bot.text.names import literal
from bot.text.packs import shortened
from bot.text.rebus import describe_rebus

_SUITS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
_LONGEST_NAME = 12  # so that two fit in one line, and the buttons below it do not move
# Nine columns take 28 characters, and a narrow phone shows little more of a code block.
_MOST_A_LINE = 9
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


def card_name(words: Words, card: Card) -> str:
    if isinstance(card, Joker):
        return words("card.joker")
    if isinstance(card, Picture):
        return words(f"picture.{card.name}")
    if isinstance(card, OwnPicture):
        return literal(card.name)
    if isinstance(card, Emoji):
        return str(card)
    if isinstance(card, Side):
        return card.text if emoji_on(card) else literal(card.text)
    rank = card.rank if card.rank.isdigit() else words(f"rank.{card.rank.name.lower()}")
    return words("card.suited", rank=rank, suit=words(f"suit.{card.suit.name.lower()}"))


def alt_text(words: Words, view: View) -> str:
    text = cards_in_words(words, view.cards_up, view.face_down)
    return f"{text} {describe_rebus(words, view)}".rstrip()[:MOST_ALT_CHARACTERS]


def cards_in_words(
    words: Words, cards_up: Mapping[Label, tuple[Card, Event]], face_down: Sequence[Label]
) -> str:
    up = "; ".join(  # Discord reads no markup in alt text, so a name needs no escapes
        f"{label} {card.name if isinstance(card, OwnPicture) else card_name(words, card)}"
        for label, (card, _) in cards_up.items()
    )
    down = ", ".join(spans(face_down))
    return words("alt.board", up=up or words("alt.none"), down=down or words("alt.none"))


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


def text_grid(view: View) -> str:
    """Each row's letter, and then the number of every card that is still face down."""
    down, up = set(view.face_down), view.cards_up

    def cell(label: Label) -> str:
        return (str(label.column) if label in down else "*" if label in up else ".").rjust(2)

    lines = []
    for row, labels in groupby(view.spread.index, lambda label: label.row):
        cells = [cell(label) for label in labels]
        across = ceil(len(cells) / ceil(len(cells) / _MOST_A_LINE))
        for start in range(0, len(cells), across):
            lines.append(" ".join([" " if start else row, *cells[start : start + across]]))
    return "\n".join(["```", *lines, "```"])
