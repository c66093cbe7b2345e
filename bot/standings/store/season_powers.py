"""Records what admins do to a season, and keeps a setting from ending one."""

from datetime import date, timedelta

from bot.game.powers import Act, Power
from bot.game.seats import Person
from bot.standings.store import seasons
from bot.standings.store.rankings import RANKINGS, source_of
from bot.store import acts, jobs, servers
from bot.store.database import Fetch, Transaction
from bot.store.servers import ServerSettings

_ANY_SEASON = "NOT GLOB '*[^0-9]*'"


async def removal_acts(fetch: Fetch, guild_id: int, admin: Person, user_id: int) -> dict[int, Act]:
    """What removing a player would be, by season: the open one, and each in which they scored.

    An act's `detail` has the boards on which the player is level with the admin or ahead.
    """
    [(open_season,)] = await fetch(seasons.CURRENT_SEASON, (guild_id,))
    boards: dict[int, list[str]] = {open_season: []}
    for name, ranking in RANKINGS.items():
        table, score, condition = source_of(ranking, _ANY_SEASON)
        query = (
            f"SELECT period, {score} FROM {table}"
            f" WHERE {condition} AND user_id = ? AND {score} NOT NULL"
        )
        own = dict(await fetch(query, (guild_id, admin.id)))
        for period, theirs in await fetch(query, (guild_id, user_id)):
            not_behind = boards.setdefault(int(period), [])
            if theirs >= own.get(period, theirs):
                not_behind.append(name)
    return {
        number: Act(Power.ERASE, admin, None, " ".join(names)) for number, names in boards.items()
    }


async def record_removal(tx: Transaction, guild_id: int, admin: Person, user_id: int) -> None:
    """Call it before the player's scores are deleted."""
    for number, act in (await removal_acts(tx.execute_fetchall, guild_id, admin, user_id)).items():
        await acts.record(tx, acts.Subject(guild_id, "season", number), act)


async def follow_settings(
    tx: Transaction, guild_id: int, admin: Person, before: ServerSettings, now: float
) -> None:
    """Call it after saving new settings. A season with no results yet simply follows them."""
    [(number,)] = await tx.execute_fetchall(seasons.CURRENT_SEASON, (guild_id,))
    if not await seasons.has_results(tx, guild_id, number):
        await seasons.close_if_due(tx, guild_id, now)
        return
    old_end = await seasons.end_of_month(tx.execute_fetchall, guild_id, before)
    if old_end:
        await _end_no_sooner(tx, guild_id, old_end)
    after = await seasons.close_if_due(tx, guild_id, now)
    is_monthly_again = not old_end and after.seasons == "monthly"
    if is_monthly_again and (
        end := await seasons.former_end(tx.execute_fetchall, guild_id, number)
    ):
        await _end_no_sooner(tx, guild_id, end)  # the zone may have changed while it was manual
    subject = acts.Subject(guild_id, "season", number)
    if await seasons.end_of_month(tx.execute_fetchall, guild_id, after) != old_end:
        await acts.record(tx, subject, Act(Power.MOVE_END, admin, None, str(old_end or "")))
    if after.champion_by != before.champion_by:
        detail = f"{after.champion_by} {before.champion_by}"
        await acts.record(tx, subject, Act(Power.CHOOSE_BOARD, admin, None, detail, now))


async def _end_no_sooner(tx: Transaction, guild_id: int, end: float) -> None:
    """Moves the end of the month to the new zone's midnight only if that is later."""
    settings = await servers.settings_of(tx, guild_id)
    job = await jobs.find(tx.execute_fetchall, guild_id, seasons.END_MONTH)
    assert job and job.after
    if (job.after + timedelta(1)).day == 1:
        end = max(end, settings.end_of(job.after))
    # An earlier change of zone may have moved the server's date into the next month for good.
    day = max(job.after, date.fromisoformat(settings.earliest_date))
    delay = round(end - settings.end_of(day))
    await jobs.schedule(tx, guild_id, seasons.END_MONTH, after=day, delay=delay)
