"""The text of the board message. It keeps the same lines from flip to flip, so nothing jumps."""

from bot.game.matching import Matching
from bot.game.options import Options
from bot.game.view import Event, Phase, View
from bot.text.cards import card_name
from bot.text.catalogue import Words
from bot.text.grid import text_grid
from bot.text.limits import MOST_CHARACTERS
from bot.text.names import seat_mention, seat_name
from bot.text.rebus import describe_rebus

_MARKS = {Event.MATCHED: "✅", Event.MISSED: "❌"}


def board_text(
    words: Words, view: View, *, deadline: float | None, as_text: bool, footer: list[str]
) -> str:
    head = [_whose_move(words, view, deadline), _face_up(words, view), _news(words, view)]
    if view.puzzle and view.puzzle.answers:
        head.append(words("board.answer", answer=view.puzzle.answers[0]))
    if as_text:
        head += [text_grid(view), describe_rebus(words, view)]
    head.append(f"-# {_progress(words, view)}")
    # Only twelve long names beside the largest text board need more than one try.
    for most in range(len(view.seats), 0, -1):
        lines = [*head, _scores(words, view, most), *(f"-# {line}" for line in footer)]
        text = "\n".join(filter(None, lines))
        if len(text) <= MOST_CHARACTERS:
            break
    return text


def next_steps(words: Words, view: View, *, typing: bool) -> list[str]:
    """How to move now. `typing` says whether a bare `b7` can be heard."""
    steps = [ways_to_flip(words, view, typing=typing)] if view.phase is Phase.PLAYING else []
    return [*steps, words("solve.how")] if view.puzzle and view.mover is not None else steps


def ways_to_flip(words: Words, view: View | None, *, typing: bool) -> str:
    """Only the ways that work, with a move that this table would accept as the example."""
    down = [str(label).lower() for label in view.settled().face_down] if view else []
    first, second = (down[0], down[-1]) if down else ("b7", "c2")
    if view and view.open_card:
        if typing:
            return words("flip.how_second", first=first)
        first = str(view.open_card.label).lower()
    return words("flip.how" if typing else "flip.how_without_intent", first=first, second=second)


def matching_rule(words: Words, options: Options) -> str:
    return words(f"matching.{options.matching}" if options.has_suits else "matching.pictures")


def timestamp(moment: float) -> str:
    """Markup that each reader's Discord counts down by itself."""
    return f"<t:{round(moment)}:R>"


def _whose_move(words: Words, view: View, deadline: float | None) -> str:
    if view.mover is None:
        return words("board.over" if view.phase is Phase.OVER else "board.round_over")
    player = seat_mention(words, view.seats, view.mover)
    if view.phase is Phase.LAST_TRIES:
        line = words("board.last_try", player=player)
    else:
        line = words("board.to_move_or_solve" if view.may_solve else "board.to_move", player=player)
    if deadline is not None and view.seats[view.mover].human:
        line += " · " + words("board.deadline", when=timestamp(deadline))
    return line


def _face_up(words: Words, view: View) -> str:
    cards = (f"**{label}**: {card_name(words, card)}" for label, card in view.face_up)
    mark = _MARKS.get(view.news.event, "👀") if view.face_up else "👀"
    return f"{mark} {' · '.join(cards) or words('board.none_up')}"


def _news(words: Words, view: View) -> str:
    event, seat = view.news
    rule, cards = view.options.matching, [card for _, card in view.face_up]
    if len(cards) == 2 and rule.nearly_matches(*cards):
        return words("news.near_zebra" if rule is Matching.ZEBRA else "news.near_colour")
    player = "" if seat is None else seat_name(words, view.seats, seat)
    return words(f"news.{event.name.lower()}", player=player)


def _progress(words: Words, view: View) -> str:
    if view.playoff:
        parts = [words("board.playoff", round=view.playoff)]
    else:
        parts = [words("board.round", round=view.round, rounds=view.options.rounds)]
    if view.mover is not None:
        pairs = (len(view.settled().face_down) + bool(view.open_card)) // 2
        parts += [words("board.pairs_left", count=pairs), matching_rule(words, view.options)]
        if view.options.one_flip:
            parts.append(words("board.one_flip"))
    votes, needed = view.stop_votes
    if votes:
        parts.append(words("board.votes", votes=votes, needed=needed))
    return " · ".join(parts)


def _scores(words: Words, view: View, most: int) -> str:
    """In seating order during play, and as standings between rounds."""
    seats, places = view.seats, view.places
    ranked = sorted(range(len(seats)), key=places.__getitem__)[:most]

    def score(index: int) -> str:
        name = seat_name(words, seats, index)
        return f"{name if seats[index].present else f'~~{name}~~'} **{seats[index].points}**"

    if len(seats) == 1:
        return f"{score(0)} · {words('board.turns', count=seats[0].total.turns)}"
    if view.phase is Phase.BETWEEN_ROUNDS:
        return "\n".join(f"`{places[i]:>2}` {score(i)} (+{seats[i].round.points})" for i in ranked)
    return " · ".join([*map(score, sorted(ranked)), *(["…"] if most < len(seats) else [])])
