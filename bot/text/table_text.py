"""The text of the board message.

Its height never changes in a round, so that the picture and the buttons below never move. It has
whose turn it is, two lines for the face-up cards or the news, and the clock with the scores.
"""

from bot.game.cards import Card, Side
from bot.game.matching import Matching
from bot.game.options import Options
from bot.game.server_packs import EMOJI
from bot.game.view import Event, Phase, Turn, View
from bot.text.cards import card_name, short_name, text_grid
from bot.text.catalogue import Words
from bot.text.figures import listed
from bot.text.names import seat_mention, seat_name
from bot.text.rebus import describe_rebus
from bot.text.scores import short_scores

_MARKS = {Event.OPENED: "👀", Event.MATCHED: "✅", Event.MISSED: "❌"}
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
    problem: str = "",
    mention: bool = False,
) -> str:
    """`problem` says why the mover's last tap turned no card. `mention` is for a ping."""
    last = short_scores(words, view)
    if deadline is not None and view.mover is not None and view.seats[view.mover].human:
        last = f"⏳ {timestamp(deadline)} · {last}"
    middle = what_happened(words, view, prompt, problem=problem, full_names=as_text)
    lines = [_whose_move(words, view, mention=mention), *middle, f"-# {last}"]
    if as_text:
        lines += filter(None, [text_grid(view), describe_rebus(words, view)])
        named = "\n".join(middle)
        unnamed = (t for t in view.turns_up if any(f"**{c.label}**" not in named for c in t.cards))
        lines += [f"{_MARKS[turn.event]} {_cards(words, turn)}" for turn in unnamed]
    return "\n".join([*lines, *(f"-# {line}" for line in footer)])


def what_happened(
    words: Words, view: View, prompt: str, *, problem: str = "", full_names: bool = False
) -> list[str]:
    """Exactly two lines: the last finished turn and the open card, then the news, then `prompt`."""
    finished = [turn for turn in view.turns_up if turn.event is not Event.OPENED][-1:]
    shown = [*finished, *(view.turns_up[-1:] if view.open_card else ())]
    lines = [_turn_line(words, view, turn, full_names=full_names) for turn in shown]
    news = [problem] if problem else _remarks(words, view)
    if problem or not view.news.event.turns_a_card:  # this matters more than an earlier turn
        lines = lines[-1:]
    return [*lines, *news, prompt or _EMPTY_LINE, _EMPTY_LINE][:2]


def progress(words: Words, view: View) -> str:
    """The round, the pairs left, the rules and any votes to stop."""
    parts = [_round(words, view)] if view.playoff or view.options.rounds > 1 else []
    if view.mover is not None:
        left = words("board.pairs_left", count=view.pairs_left)
        parts += [left, matching_rule(words, view.options)]
        if view.options.one_flip:
            parts.append(words("rules.no_extra_turn"))
    if view.stop_votes[0]:
        parts.append(_votes(words, view))
    return " · ".join(parts)


def matching_rule(words: Words, options: Options) -> str:
    if options.needs_buttons and options.pack != EMOJI:
        return words("matching.words")
    return words(f"matching.{options.matching}" if options.has_suits else "matching.pictures")


def timestamp(moment: float) -> str:
    """Markup that each reader's Discord counts down by itself."""
    return f"<t:{round(moment)}:R>"


def _whose_move(words: Words, view: View, *, mention: bool) -> str:
    if view.phase is Phase.BETWEEN_ROUNDS and view.round >= view.options.rounds:
        tied = (seat for seat, place in enumerate(view.places) if place == 1)
        names = listed(words, [seat_name(words, view.seats, seat) for seat in tied])
        return words("board.tied", names=names)
    if view.mover is None:
        return words("board.over" if view.phase is Phase.OVER else "board.round_over")
    player = (seat_mention if mention else seat_name)(words, view.seats, view.mover)
    return words(
        "board.last_try" if view.phase is Phase.LAST_TRIES else "board.to_move", player=player
    )


def _turn_line(words: Words, view: View, turn: Turn, *, full_names: bool) -> str:
    """The open card needs no name, because the first line says whose turn it is."""
    cards = _cards(words, turn, full_names=full_names)
    if turn.event is not Event.OPENED and turn.seat is not None and len(view.seats) > 1:
        cards = words("board.turn", player=seat_name(words, view.seats, turn.seat), cards=cards)
    return f"{_MARKS[turn.event]} {cards}"


def _cards(words: Words, turn: Turn, *, full_names: bool = False) -> str:
    def name(card: Card) -> str:
        in_full = full_names or len(turn.cards) == 1 or isinstance(card, Side)
        return card_name(words, card) if in_full else short_name(card)

    return " · ".join(f"**{label}** {name(card)}" for label, card in turn.cards)


def _remarks(words: Words, view: View) -> list[str]:
    """What the cards do not say by themselves."""
    event, rule, lines = view.news.event, view.options.matching, []
    if len(view.face_up) == 2 and rule.nearly_matches(*(card for _, card in view.face_up)):
        lines.append(words("news.near_zebra" if rule is Matching.ZEBRA else "news.near_colour"))
    elif not (event.turns_a_card and (view.turns_up or len(view.seats) == 1)):
        lines += _news(words, view)
    if view.puzzle and view.puzzle.answers:
        lines.append(words("board.answer", answer=view.puzzle.answers[0]))
    elif event is Event.MATCHED and view.run > 1 and not view.may_solve:
        lines.append(words("board.run", count=view.run))
    if view.phase is Phase.BETWEEN_ROUNDS:
        lines.append(words("board.next_deal"))
    return lines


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
