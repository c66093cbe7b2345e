"""What stats, the export and forgetting need of tournaments."""

from collections.abc import AsyncIterator
from typing import Any

from bot.game.powers import Act, Power
from bot.game.seats import Person, alias_of
from bot.standings.rules.totals import WIN
from bot.store import acts
from bot.store.database import Database, Transaction
from bot.tournaments.rules.state import PODIUM_PLACES, Status

# The export has a row for each player in each round. Each heading, and where it comes from:
_COLUMNS = {
    "user_id": "iif(p.user_id > 0, p.user_id, NULL)",
    "tournament": "t.id",
    "opened_utc": "datetime(opened_at, 'unixepoch')",
    "finish": "finish",
    "final_place": "place",
    "round": "s.round",
    "table": "s.number",
    "game": "game_id",
    "score": f"round(iif(status = '{Status.RESIGNED}', 0, score) / {WIN}.0, 4)",
    "absent": f"absent OR status = '{Status.RESIGNED}'",
    "month": "(SELECT month FROM games WHERE id = game_id)",
    "season": "(SELECT season FROM games WHERE id = game_id)",
}
HEADINGS = tuple(_COLUMNS)


async def export_rows(db: Database, guild_id: int) -> AsyncIterator[list[Any]]:
    for (tournament_id,) in await db.report(
        "SELECT id FROM tournaments WHERE guild_id = ? AND round ORDER BY id", (guild_id,)
    ):
        yield await db.report(
            f"SELECT coalesce(name, ''), {', '.join(_COLUMNS.values())} FROM tournaments t"
            " JOIN tournament_seats s ON s.tournament_id = t.id"
            " JOIN tournament_tables r"
            " ON (r.tournament_id, r.round, r.number) = (t.id, s.round, s.number)"
            " JOIN tournament_players p ON (p.tournament_id, p.player) = (t.id, s.player)"
            " LEFT JOIN members m ON m.guild_id = t.guild_id AND m.user_id = p.user_id"
            " WHERE t.id = ? AND score NOT NULL ORDER BY s.round, s.number, seat",
            (tournament_id,),
        )


async def podiums(db: Database, guild_id: int, user_id: int) -> dict[int, int]:
    """How often a player took each place on the podium, the best place first."""
    rows = await db.report(
        "SELECT place, count(*) FROM tournament_players p"
        " CROSS JOIN tournaments ON id = tournament_id"
        " WHERE user_id = ? AND guild_id = ? AND place <= ? AND EXISTS (SELECT 1"
        " FROM tournament_seats WHERE tournament_id = id AND player = p.player AND score)"
        " GROUP BY place ORDER BY place",
        (user_id, guild_id, PODIUM_PLACES),
    )
    return dict(rows)


async def record_removal(tx: Transaction, guild_id: int, admin: Person, user_id: int) -> None:
    """Marks each tournament in which a player has a place. Call it before they are forgotten."""
    for (tournament_id,) in await tx.execute_fetchall(
        "SELECT id FROM tournament_players CROSS JOIN tournaments ON id = tournament_id"
        " WHERE user_id = ? AND guild_id = ? AND place NOT NULL",
        (user_id, guild_id),
    ):
        subject = acts.Subject(guild_id, "tournament", tournament_id)
        await acts.record(tx, subject, Act(Power.ERASE, admin))


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """Their scores stay, without a name, because other players' tie-breaks depend on them.

    They are removed from a tournament that is not over, so that nobody unknown can win it. If
    they were out already, their alias keeps them out until it closes.
    """
    who = {
        "guild": guild_id,
        "user": user_id,
        "alias": alias_of(user_id),
        "removed": Status.REMOVED,
        "resigned": Status.RESIGNED,
    }
    async with db.transaction() as tx:
        await tx.execute(
            "UPDATE tournament_players"
            " SET user_id = iif(finish IS NULL AND status IN (:removed, :resigned), :alias, NULL),"
            " status = iif(finish IS NULL AND status != :resigned, :removed, status)"
            " FROM tournaments WHERE user_id = :user AND id = tournament_id AND guild_id = :guild",
            who,
        )
        await tx.execute(
            "UPDATE tournaments SET organiser_id = NULL"
            " WHERE guild_id = :guild AND organiser_id = :user",
            who,
        )
