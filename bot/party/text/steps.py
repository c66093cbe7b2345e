"""The text above a party's cards. Through a round it has the same number of lines, and none wraps.

They are what to do now, the cards that are up, a note, and in small text the round and its leaders.
"""

from collections.abc import Sequence
from functools import partial

from bot.game.cards import Card, Emoji, OwnPicture, Picture, Side, emoji_on
from bot.game.seats import Person
from bot.game.view import Turned
from bot.party.rules.facts import Opening
from bot.party.rules.scoring import POINTS, Standing
from bot.party.rules.view import PartyView, Phase
from bot.party.text.answers import answer_lines
from bot.party.text.lines import Namer, picture_name, side_lines, with_names
from bot.text.cards import card_name, short_name
from bot.text.catalogue import Words
from bot.text.figures import DOT, place_mark, small
from bot.text.names import plain
from bot.text.table_text import timestamp

_MOST_NAMED = 6
# Discord drops an empty line at some positions, but not one that has this character.
_EMPTY_LINE = "\u200b"


def waiting_text(words: Words, opening: Opening, view: PartyView, role_id: int | None) -> str:
    starter, terms = opening.starter, opening.terms
    if starter and starter.id:
        title = words("party.started_by", name=plain(starter.name))
    else:
        title = words("party.scheduled")
    facts = [words("party.rounds", count=view.rounds), *([f"`{terms.pack}`"] * view.words)]
    return "\n".join(
        [
            f"### {title}" + (f" <@&{role_id}>" if role_id else ""),
            words("party.rule.words" if view.words else "party.rule"),
            words("party.begins", when=timestamp(opening.starts_at)),
            small(words("party.no_seats"), *facts),
        ]
    )


def board_text(words: Words, view: PartyView, answered: Sequence[Person], closes_at: float) -> str:
    """`answered` and `closes_at` are for a question."""
    status = with_names(words, partial(_round_status, words, view))
    cards = _card_lines(words, view)
    match view.phase:
        case Phase.QUESTION:
            headline = _question(words, view.face_up[0].card)
            note = _clock(words, view, closes_at)
            status = _who_answered(words, answered) or status
        case Phase.ANSWER:
            headline, note = answer_lines(words, view)
        case Phase.ROUND_OVER:
            headline = with_names(words, partial(_round_winner, words, view))
            note = words("party.last_round")
            if view.round < view.rounds:  # after the last, the result tells who has won
                note = words("party.next_round")
                status = with_names(words, partial(_overall_status, words, view))
        case _:
            headline, note = words("party.watch"), words("party.watch.why")
    return "\n".join([headline, *cards, note, status])


def _question(words: Words, card: Card) -> str:
    if isinstance(card, Picture | Emoji):
        return words("party.question", card=short_name(card))
    return words("party.question.words" if isinstance(card, Side) else "party.question.plain")


def _clock(words: Words, view: PartyView, closes_at: float) -> str:
    if view.hint:
        *first, last = (f"**{label}**" for label in view.hint)
        worth = words("party.hint", first=", ".join(first), last=last)
    else:
        worth = words("figure.points", count=POINTS)
    return f"{worth}{DOT}⏳ {timestamp(closes_at)}"


def _card_lines(words: Words, view: PartyView) -> list[str]:
    """One large line for pictures. Words have two, for a long side or for both sides of a pair."""
    if view.words:
        lines = [line for each in view.face_up for line in _side(each, 2 // len(view.face_up))]
        return [*lines, _EMPTY_LINE][:2]
    spots = [str(label) for label, _ in view.face_up] + ["❓"] * (view.phase is Phase.QUESTION)
    return [f"## {_picture_name(words, view.face_up[0].card)}{DOT}{' + '.join(spots)}"]


def _picture_name(words: Words, card: Card) -> str:
    if isinstance(card, Picture):
        return f"{short_name(card)} {picture_name(card_name(words, card))}"
    return picture_name(card.name) if isinstance(card, OwnPicture) else str(card)


def _side(turned: Turned, most_lines: int) -> list[str]:
    text = short_name(turned.card)
    lines = [text] if emoji_on(turned.card) else side_lines(text, most_lines)
    first, *rest = (f"**{line}**" for line in lines)
    return [f"{turned.label}{DOT}{first}", *rest]


def _who_answered(words: Words, people: Sequence[Person]) -> str:
    if len(people) > _MOST_NAMED:
        return small(words("party.answered", number=len(people)))
    if not people:
        return ""
    return with_names(words, lambda name: small("✋ " + ", ".join(map(name, people))))


def _round_status(words: Words, view: PartyView, name: Namer) -> str:
    round_ = words("board.round", round=view.round, rounds=view.rounds)
    return small(round_, *(_leaders(view.round_leaders, name) or [words("party.open_to_all")]))


def _overall_status(words: Words, view: PartyView, name: Namer) -> str:
    return small(words("party.overall"), *_leaders(view.leaders, name))


def _round_winner(words: Words, view: PartyView, name: Namer) -> str:
    winners = [each.person for each in view.round_leaders if each.place == 1]
    if len(winners) == 1:
        return words("party.round_won", name=name(winners[0]), round=view.round)
    return words("party.round_shared" if winners else "party.round_over", round=view.round)


def _leaders(standings: Sequence[Standing], name: Namer) -> list[str]:
    return [f"{place_mark(s.place)} {name(s.person)} {s.score.points}" for s in standings[:2]]
