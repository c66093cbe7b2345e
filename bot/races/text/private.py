"""What one player reads: the text above their board, their result, and its review."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.game.cards import Card, OwnPicture, Side
from bot.game.powers import Act, Power
from bot.game.view import View
from bot.game.word_pairs import PlayedPair, Progress
from bot.races.rules.equal_luck import Mark
from bot.races.rules.racing import GRACE_SECONDS, MOST_MARKS, PlaceSoFar, RaceKind, daily_points
from bot.races.rules.review import Transcript, Turn
from bot.races.store.records import Attempt, Completion, Race
from bot.races.store.standings import Standings
from bot.races.text.standings import dated_place_lines, score, title, totals
from bot.store.paging import Paging
from bot.text.acts import act_lines
from bot.text.cards import short_name
from bot.text.catalogue import Words
from bot.text.figures import DOT, small
from bot.text.limits import MOST_CHARACTERS
from bot.text.names import literal, plain
from bot.text.packs import LONGEST_SIDES, pair_texts, side_text
from bot.text.table_text import timestamp, what_happened

# A lost turn has a shape of its own, for those who cannot tell red from green.
_EMOJI = {Mark.PAIR: "🟩", Mark.MISS: "⬜", Mark.LOST: "🔴"}
_MARKS_IN_A_ROW = 10
_ROOM = MOST_CHARACTERS - 150  # the rest is for emoji, which Discord may count twice
TURNS_ON_A_PAGE = 5  # each takes three lines on a phone


def private_board_text(
    words: Words,
    race: Race,
    view: View,
    closes_at: float | None,
    now: float,
    place: PlaceSoFar | None,
    problem: str = "",
) -> str:
    """It always has four lines, so that the buttons never move.

    Par is left out, because it depends on the cards that are face down.
    """
    heading, taken = f"**{title(words, race)}**", view.seats[0].total
    if closes_at and race.seconds:
        heading += DOT + words("race.ends", when=timestamp(closes_at))
    elif closes_at and closes_at - now <= GRACE_SECONDS:
        heading += DOT + words("daily.closes", when=timestamp(closes_at))
    if view.seats[0].flips:
        news = what_happened(words, view, "", problem=problem)
    elif race.kind is RaceKind.PRACTICE:
        news = [words("practice.first_tap"), small(words("practice.first_tap.aim"))]
    else:
        news = [words("race.first_tap"), small(words("race.first_tap.luck"))]
    facts = [
        words("race.turn", turn=taken.turns + (len(view.face_up) < 2)),
        words("board.pairs_left", count=race.options.pairs - taken.pairs),
    ]
    if place and place.players > 1 and taken.pairs:
        facts.append(words("race.place", **place._asdict()))
    elif place and place.players > 1:
        facts.append(words("race.players", count=place.players))
    return "\n".join([heading, *news, small(*facts)])


@dataclass(frozen=True, slots=True)
class OwnResult:
    """`standings.own` may be None for an `attempt` that was not finished."""

    attempt: Attempt | None
    standings: Standings
    next_deal_at: float | None  # for a daily deal, until the next one has begun
    transcript: Transcript | None = None
    at_turn_limit: bool = False
    acts: Sequence[Act] = ()
    word_pairs: Sequence[PlayedPair] = ()  # the missed ones first
    progress: Progress | None = None  # in the whole word list


def own_result_text(words: Words, result: OwnResult, now: float) -> str:
    race = result.standings.race
    top = [f"### {title(words, race)}", *_how_it_went(words, race, result)]
    places = []
    if race.kind is not RaceKind.PRACTICE and not result.standings.unanswered:
        facts = list(totals(words, result.standings))
        if result.next_deal_at:
            facts.append(words("daily.next", when=timestamp(result.next_deal_at)))
        places = [*dated_place_lines(words, result.standings, now), small(*facts)]
    elif race.duel and not race.ended:
        places = [words("duel.waiting")]
    places += act_lines(words, result.acts, duel=race.duel)
    parts = top, list(_word_list(words, result, _ROOM - len("".join([*top, *places])))), places
    return ("\n\n" if result.attempt else "\n").join("\n".join(each) for each in parts if each)


def shared_text(words: Words, race: Race, attempt: Attempt, finish: Completion) -> str:
    facts = [f"**{plain(attempt.person.name)}**", score(words, finish.turns, race.par)]
    if finish.streak > 1:
        facts.append(f"🔥 {finish.streak}")
    return "\n".join([title(words, race), DOT.join(facts), *_grid(finish.marks, finish.turns)])


def _how_it_went(words: Words, race: Race, result: OwnResult) -> Iterator[str]:
    if race.ended and result.standings.unanswered:
        yield words("duel.not_accepted")
    if result.attempt is None:
        return
    finish, turns = (
        result.attempt.finish,
        list(result.transcript.turns() if result.transcript else ()),
    )
    if finish is None:
        yield from _why_unfinished(words, result, len(turns))
        yield from _grid([turn.mark for turn in turns], len(turns))
        return
    taken, over = words("race.turns", count=finish.turns), finish.turns - race.par
    if over:
        yield words("race.result.over_par", turns=taken, over=over, par=race.par)
    elif any(turn.missed_a_word for turn in turns):
        yield words("race.result.par", turns=taken)
    else:
        yield words("race.result.perfect", turns=taken)
    yield from _grid(finish.marks, finish.turns)
    yield small(words("race.marks"))
    if turns and not result.word_pairs:  # which has it among the others
        yield words("race.result.last_pair", pair=_pair(turns[-1]))
    if race.day:
        points = words("figure.points", count=daily_points(finish.turns, race.par))
        yield f"{words('daily.streak', count=finish.streak)}{DOT}⭐ {points}"


def _why_unfinished(words: Words, result: OwnResult, turns: int) -> Iterator[str]:
    race = result.standings.race
    if result.at_turn_limit:
        yield words("race.result.turn_limit", turns=turns)
    elif race.kind is RaceKind.PRACTICE:
        yield words("practice.replaced")
    elif not result.standings.unanswered:
        early = any(act.power is Power.END_RACE for act in result.acts)
        yield words("race.result.ended_early" if early else "race.result.unfinished")


def _pair(turn: Turn) -> str:
    return f"{short_name(turn.first.card)} {turn.first.label}{DOT}{turn.second.label}"


def _word_list(words: Words, result: OwnResult, room: int) -> Iterator[str]:
    progress, lines = result.progress, []
    if progress:
        lines.append(words("practice.progress", **progress._asdict()))
    if progress and progress.met < progress.pairs:
        lines.append(small(words("practice.deals_the_rest")))
    room -= len("".join(lines)) + len("❌ \n") * len(result.word_pairs)
    texts = pair_texts([sides for sides, _ in result.word_pairs], room)
    for text, (_, missed) in zip(texts, result.word_pairs, strict=True):
        yield f"{'❌' if missed else '✅'} {text}"
    yield from lines


def _grid(marks: Sequence[Mark], turns: int) -> Iterator[str]:
    emoji = [_EMOJI[mark] for mark in marks]
    if turns > MOST_MARKS:
        emoji[MOST_MARKS - 1 :] = ["…"]
    for start in range(0, len(emoji), _MARKS_IN_A_ROW):
        yield "".join(emoji[start : start + _MARKS_IN_A_ROW])


def review_text(words: Words, mistakes: Sequence[Turn], paging: Paging) -> str:
    lost = sum(turn.mark is Mark.LOST for turn in mistakes)
    heading = words("review.title", count=lost) if lost else words("review.title.words")
    page = words("leaderboard.page", page=paging.number, pages=paging.pages)
    for longest in LONGEST_SIDES:
        turns = "\n\n".join(_review_line(words, turn, longest) for turn in mistakes[paging.lines])
        if len(turns) <= _ROOM:
            break
    return "\n".join([f"### {heading}", turns, *([small(page)] if paging.pages > 1 else [])])


def _review_line(words: Words, turn: Turn, longest: int) -> str:
    first, second, partner = turn.first, turn.second, turn.partner
    turned = {"card": _face(first.card, longest), "label": first.label, "chosen": second.label}
    if partner and isinstance(partner.card, Side):
        word = _face(partner.card, longest)
        where = {"partner": word, "place": partner.label, "turn": partner.seen_in}
        what = words("review.missed_word", **turned, **where)
    elif partner:
        what = words("review.missed", **turned, place=partner.label, turn=partner.seen_in)
    elif first.seen_in:
        what = words("review.old_first", **turned, turn=first.seen_in)
    else:
        what = words("review.old_second", **turned, turn=second.seen_in)
    if turn.mark is not Mark.LOST:
        what += f" {words('review.not_lost')}"
    return f"**{words('race.turn', turn=turn.number)}**{DOT}{what}"


def _face(card: Card, longest: int) -> str:
    if isinstance(card, OwnPicture):
        return f"**{literal(card.name)}**"
    return f"**{side_text(card.text, longest)}**" if isinstance(card, Side) else short_name(card)
