"""A long record, with both charts, fits a phone's screen."""

import pytest

from tests.races.racer import daily, practise
from tests.standings.history import won


@pytest.mark.parametrize(
    "demo",
    [{"locale": each} for each in ("en-GB", "de", "es-ES", "fr", "ja", "pt-BR")],
    indirect=True,
)
async def test_another_players_stats_fit_the_screen(demo, club):
    await won(club, club.bo, club.ada)
    await daily(club, club.bo, lose=1)
    await practise(club, club.bo)
    for pairs in (4, 5, 6):
        await club.deal(club.bo, pack="pictures", pairs=pairs)
        await club.play_out()
    await demo.type(f"/pelman stats player: @{club.bo.name}")
    assert len(await demo.buttons()) == 1 and "⚔️" in await demo.text()
    assert await demo.out_of_view() == []
