"""The two lines that tell the room how a question went."""

from collections.abc import Callable, Sequence

from bot.game.seats import Person
from bot.party.rules.view import PartyView, Room
from bot.party.text.lines import Namer, with_names
from bot.text.catalogue import Words
from bot.text.figures import tenths

Line = Callable[[Namer], str]

# Each kind of headline has this many wordings, which take turns.
WORDINGS = 3
_NOTABLE_RUNS = (3, 5, 7, 10, 15, 20, 25, 30, 40)
_RUN_WORTH_MOURNING = 4
_CLOSE_MILLIS = 150


def answer_lines(words: Words, view: PartyView) -> tuple[str, str]:
    room, question = view.room, view.question
    if room is None:
        return words("party.void" if view.void else "party.pair"), words("party.void.why")
    if not room.answered:
        return words("party.silent"), words("party.silent.how")
    remarks = _remarks(words, room, question)
    headline = with_names(words, _headline(words, room, question % WORDINGS))
    return headline, with_names(words, remarks[question % len(remarks)])


def _headline(words: Words, room: Room, wording: int) -> Line:
    people, answered = [each.person for each in room.finders], room.answered
    if not people:
        kind = "alone_missed" if answered == 1 else "nobody"
    elif len(people) == answered:
        kind = {1: "alone", 2: "both"}.get(answered, "all")
    elif len(people) <= 2:
        kind = "one" if len(people) == 1 else "two"
    else:
        kind = "some"

    def line(name: Namer) -> str:
        first, second, *_ = [*map(name, people[:2]), "", ""]
        details = {"name": first, "other": second, "found": len(people), "all": answered}
        return words(f"party.headline.{kind + str(wording + 1)}", **details)

    return line


def _remarks(words: Words, room: Room, question: int) -> Sequence[Line]:
    """The things worth saying. Something rare is the only one, so that it is said."""
    finders = room.finders
    if room.broken_run and room.broken_run[1] >= _RUN_WORTH_MOURNING and question % 2:
        loser, run = room.broken_run
        return [lambda name: words("party.run_ended", name=name(loser), run=run)]
    remarks: list[Line] = []
    if finders:
        best = max(finders, key=lambda each: each.run)
        if best.run in _NOTABLE_RUNS:
            return [lambda name: words("party.run", name=name(best.person), run=best.run)]
        remarks.append(_about_speed(words, room))
        if new := question > 2 and next((each for each in finders if each.first_answer), None):
            remarks.append(lambda name: words("party.welcome", name=name(new.person)))
    if room.misses:
        label, people = room.misses[0]
        remarks.append(lambda name: _who_said(words, name, str(label), people))
    return remarks


def _about_speed(words: Words, room: Room) -> Line:
    first, *others = room.finders
    seconds = tenths(words, first.millis / 1000)
    if first.hinted:
        return lambda _: words("party.hint_helped")
    if not others:
        return lambda _: words("party.time", seconds=seconds)
    if 0 < (gap := others[0].millis - first.millis) <= _CLOSE_MILLIS:
        lead = tenths(words, max(gap, 10) / 1000, "0.00")
        return lambda name: words("party.close", name=name(first.person), seconds=lead)
    return lambda name: words("party.fastest", name=name(first.person), seconds=seconds)


def _who_said(words: Words, name: Namer, card: str, people: Sequence[Person]) -> str:
    if len(people) == 1:
        return words("party.one_said", name=name(people[0]), card=card)
    if len(people) == 2:
        return words("party.two_said", name=name(people[0]), other=name(people[1]), card=card)
    return words("party.many_said", number=len(people), card=card)
