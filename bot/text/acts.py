"""Says who used which power, the same way on every public message."""

from collections.abc import Iterator, Mapping, Sequence

from bot.game.powers import Act, Power
from bot.text.catalogue import Words
from bot.text.figures import DOT, first_of, small
from bot.text.names import names_by_key

_MOST_TARGETS = 4
# What is left of a message beside ten standings with the longest names.
_MOST_CHARACTERS = 600


def act_lines(words: Words, acts: Sequence[Act], *, duel: bool = False) -> list[str]:
    """A small line for each person who acted, in the order of their first acts."""
    people = (person for act in acts for person in (act.by, act.target) if person)
    names = names_by_key(words, {person.id or 0: person for person in people})
    by_actor: dict[int | None, list[Act]] = {}
    for act in acts:
        by_actor.setdefault(act.by.id or act.alias, []).append(act)
    lines: list[str] = []
    for own in by_actor.values():
        name = names[own[0].by.id] if own[0].by.id else words("acts.someone")
        phrases = DOT.join(_phrases(words, own, names, duel))
        line = small(words("acts.line", name=name, acts=phrases))
        if lines and sum(map(len, lines)) + len(line) > _MOST_CHARACTERS:
            return [*lines, small(words("acts.more", count=len(by_actor) - len(lines)))]
        lines.append(line)
    return lines


def _phrases(
    words: Words, acts: Sequence[Act], names: Mapping[int, str], duel: bool
) -> Iterator[str]:
    by_power: dict[Power, list[Act]] = {}
    for act in acts:
        by_power.setdefault(act.power, []).append(act)
    for power, uses in by_power.items():
        if power is Power.ERASE:
            yield words("act.erase", count=len(uses))
        elif power is Power.END_RACE and duel:
            yield words("act.end_duel")
        elif power is Power.CHOOSE_BOARD:
            board = words(f"leaderboard.title.{uses[-1].detail.split()[0]}")
            yield words("act.choose_board", board=board, date=f"<t:{int(uses[-1].at or 0)}:D>")
        else:
            targets = dict.fromkeys(names[use.target.id or 0] for use in uses if use.target)
            yield words(f"act.{power}", names=first_of(words, [*targets], _MOST_TARGETS))
