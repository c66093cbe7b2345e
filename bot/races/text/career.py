"""The lines of `/pelman stats` on races, duels, the daily deal and practice."""

from collections.abc import Iterator, Sequence

from babel.dates import format_skeleton

from bot.races.rules.racing import RaceKind
from bot.races.store.careers import RacingCareer, Week
from bot.text.catalogue import Words
from bot.text.figures import tenths


def career_lines(words: Words, career: RacingCareer) -> Iterator[str]:
    if career.longest_streak:
        yield words("daily.stats.streak", days=career.streak, longest=career.longest_streak)
    for kind, (played, won) in career.wins.items():
        yield words(
            "stats.duels" if kind is RaceKind.DUEL else "stats.races", won=won, played=played
        )


def solo_lines(words: Words, career: RacingCareer) -> Iterator[str]:
    if career.dailies_at_par:
        yield words("daily.stats.at_par", count=career.dailies_at_par)
    if career.races_alone:
        yield words("stats.races_alone", number=career.races_alone)
    if career.practices:
        yield words("stats.practices", number=career.practices)


def week_labels(words: Words, week: Week) -> tuple[str, str]:
    """Its first day, and its turns over par. Neither has letters, which the font may lack."""
    day = format_skeleton("Md", week.monday, locale=words.language)
    return day, "" if week.over_par is None else f"+{tenths(words, week.over_par, '0.#')}"


def weeks_description(words: Words, weeks: Sequence[Week]) -> str:
    labels = (week_labels(words, week) for week in weeks)
    return words("stats.weeks", weeks="; ".join(f"{day} {over}" for day, over in labels if over))
