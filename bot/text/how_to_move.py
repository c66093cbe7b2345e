"""Tells the mover how to flip a card, naming only the ways that work."""

from bot.game.options import Board
from bot.game.view import Phase, View
from bot.text.catalogue import Words


def prompt(words: Words, view: View, *, typing: bool, slow_mode: bool = False) -> str:
    """One short line for the board. `typing` says whether the bot can read a bare `b7`."""
    if view.mover is None:
        return ""
    if not view.seats[view.mover].human:
        return words("prompt.computer")
    if view.phase is Phase.LAST_TRIES:
        return words("prompt.last_try")
    if view.may_solve:
        return words("prompt.solve", count=max(1, view.pairs_left))
    if view.options.board is Board.BUTTONS:
        return words("prompt.second_card" if view.open_card else "prompt.card")
    if slow_mode:
        return words("prompt.slow_mode")
    if not typing:
        return words("prompt.keys")
    example = str(next(iter(view.face_down or view.settled().face_down or view.cards_up))).lower()
    return words("prompt.second" if view.open_card else "prompt.first", example=example)


def next_steps(words: Words, view: View, *, typing: bool) -> list[str]:
    """The full explanation, for `More`."""
    steps = [ways_to_flip(words, view, typing=typing)] if view.phase is Phase.PLAYING else []
    return [*steps, words("solve.how")] if view.puzzle and view.mover is not None else steps


def ways_to_flip(words: Words, view: View | None, *, typing: bool) -> str:
    """Every way that works, with a move that this table would accept as the example."""
    down = [str(label).lower() for label in view.settled().face_down] if view else []
    first, second = (down[0], down[-1]) if down else ("b7", "c2")
    if view and view.open_card:
        first = str(view.open_card.label).lower()
    buttons = view and view.options.board is Board.BUTTONS
    tap = words("flip.by_buttons" if buttons else "flip.by_keys")
    typed = words("flip.by_typing" if typing else "flip.by_mention", first=first, second=second)
    return f"{tap} {typed}"
