"""The text of the board message.

It is always four short lines, so that the picture and the buttons below never move: whose turn it
is, two lines for the face-up cards or the news, and the clock with the scores.
"""

from bot.game.matching import Matching
from bot.game.options import Options
from bot.game.server_packs import EMOJI
from bot.game.view import Event, Phase, View
from bot.text.cards import card_name
from bot.text.catalogue import Words
from bot.text.faces import short_name
from bot.text.grid import text_grid
from bot.text.names import seat_mention, seat_name
from bot.text.rebus import describe_rebus
from bot.text.scores import short_scores

_MARKS = {Event.MATCHED: "✅", Event.MISSED: "❌"}
_EXITS = (Event.LEFT, Event.REMOVED, Event.KICKED, Event.KICKED_IDLE)
# Discord drops an empty line at some positions, but not one that has this character.
_EMPTY_LINE = "\u200b"


def board_text(
    words: Words,
    view: View,
    *,
    deadline: float | None,
    as_text: bool,
    footer: list[str],
    prompt: str = "",
) -> str:
    last = short_scores(words, view)
    if deadline is not None and view.mover is not None and view.seats[view.mover].human:
        last = f"⏳ {timestamp(deadline)} · {last}"
    lines = [_whose_move(words, view), *what_happened(words, view, prompt), f"-# {last}"]
    if as_text:
        lines += filter(None, [text_grid(view), describe_rebus(words, view)])
    return "\n".join([*lines, *(f"-# {line}" for line in footer)])


def what_happened(words: Words, view: View, prompt: str) -> list[str]:
    """Exactly two lines: the face-up cards, or else the news, and `prompt` if there is room."""
    event, rule = view.news.event, view.options.matching
    mark = _MARKS.get(event, "👀")
    lines = [f"{mark} **{label}**: {card_name(words, card)}" for label, card in view.face_up]
    if len(lines) == 2 and rule.nearly_matches(*(card for _, card in view.face_up)):
        both = " · ".join(f"**{label}**: {short_name(card)}" for label, card in view.face_up)
        why = words("news.near_zebra" if rule is Matching.ZEBRA else "news.near_colour")
        lines = [f"{mark} {both}", why]
    if event is not Event.OPENED:
        lines += _news(words, view)
    if view.puzzle and view.puzzle.answers:
        lines.append(words("board.answer", answer=view.puzzle.answers[0]))
    if view.phase is Phase.BETWEEN_ROUNDS:
        lines.append(words("board.next_deal"))
    return [*lines, prompt or _EMPTY_LINE, _EMPTY_LINE][:2]


def progress(words: Words, view: View) -> str:
    """The round, the pairs left, the rules and any votes to stop."""
    parts = [_round(words, view)] if view.playoff or view.options.rounds > 1 else []
    if view.mover is not None:
        pairs = (len(view.settled().face_down) + bool(view.open_card)) // 2
        parts += [words("board.pairs_left", count=pairs), matching_rule(words, view.options)]
        if view.options.one_flip:
            parts.append(words("board.one_flip"))
    if view.stop_votes[0]:
        parts.append(_votes(words, view))
    return " · ".join(parts)


def matching_rule(words: Words, options: Options) -> str:
    if options.has_server_pack and options.pack != EMOJI:
        return words("matching.words")
    return words(f"matching.{options.matching}" if options.has_suits else "matching.pictures")


def timestamp(moment: float) -> str:
    """Markup that each reader's Discord counts down by itself."""
    return f"<t:{round(moment)}:R>"


def _whose_move(words: Words, view: View) -> str:
    if view.mover is None:
        return words("board.over" if view.phase is Phase.OVER else "board.round_over")
    # A mention that does not ping can show as an unknown user, so the name follows it.
    player, name = (each(words, view.seats, view.mover) for each in (seat_mention, seat_name))
    if player != name:
        player = f"{player} ({name})"
    return words(
        "board.last_try" if view.phase is Phase.LAST_TRIES else "board.to_move", player=player
    )


def _news(words: Words, view: View) -> list[str]:
    event, seat = view.news
    if event is Event.DEALT and view.playoff:
        names = ", ".join(seat_name(words, view.seats, each) for each in view.contenders)
        return [f"**{_round(words, view)}**: {names}"]
    player = "" if seat is None else seat_name(words, view.seats, seat)
    news = words(f"news.{event.name.lower()}", player=player)
    if event is Event.DEALT and view.options.rounds > 1:
        return [f"**{_round(words, view)}** · {news}"]
    if event is Event.VOTED:
        return [news, _votes(words, view)]
    if event in _EXITS and seat is not None and (host := _host_after(view, seat)) is not None:
        return [news, words("news.new_host", player=seat_name(words, view.seats, host))]
    return [news]


def _host_after(view: View, leaver: int) -> int | None:
    """The new host's seat, if the host has just left and several people play on."""
    people = [index for index, seat in enumerate(view.seats) if seat.human and seat.present]
    return people[0] if view.hosted and len(people) > 1 and leaver < people[0] else None


def _round(words: Words, view: View) -> str:
    if view.playoff:
        return words("board.playoff", round=view.playoff)
    return words("board.round", round=view.round, rounds=view.options.rounds)


def _votes(words: Words, view: View) -> str:
    votes, needed = view.stop_votes
    return words("board.votes", votes=votes, needed=needed)
