"""The podium picture of a season, a race or a party, ready to post."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.discord_ui.message import Upload
from bot.game.seats import Person
from bot.live.work_queue import in_thread
from bot.standings.pictures.lettering import drawable_names
from bot.standings.pictures.podium import Step, draw_podium
from bot.text.catalogue import Words
from bot.text.limits import MOST_ALT_CHARACTERS

PODIUM_PLACES = 3


class Placed(NamedTuple):
    place: int
    person: Person
    score: str  # such as "19 turns"


async def podium(
    guild_id: int, words: Words, placed: Iterable[Placed], occasion: str, seed: int
) -> Upload:
    """`placed` are best first, and those below third place are left out. `occasion` is the sign."""
    steps = await in_thread(
        guild_id, _steps, words, [each for each in placed if each.place <= PODIUM_PLACES]
    )
    png = await in_thread(guild_id, draw_podium, steps, occasion, seed)
    places = "; ".join(f"{step.place}. {', '.join(step.names)} ({step.score})" for step in steps)
    return Upload(png, "podium.png", words("podium.alt", places=places)[:MOST_ALT_CHARACTERS])


def _steps(words: Words, placed: Sequence[Placed]) -> list[Step]:
    anonymous = Person(None, words("name.anonymous"))
    names = iter(drawable_names([each.person if each.person.id else anonymous for each in placed]))
    ties = (list(tie) for _, tie in groupby(placed, lambda each: each.place))
    return [Step(tie[0].place, [next(names) for _ in tie], tie[0].score) for tie in ties]
