"""A tournament that was in its second round when the database was upgraded."""

import pytest
from discord import Permissions

from tests.releases.test_format_8 import channels  # noqa: F401
from tests.tournaments.night import EDIT, board_points

pytestmark = pytest.mark.usefixtures("channels")


async def test_each_player_gets_their_share_of_the_time(club, night):
    assert [club.board(each).content.count("(5:00)") for each in night.playing()] == [2, 2]


async def test_a_score_from_before_can_be_given_up(club, night):
    role = club.guild.create_role("Staff", permissions=Permissions(manage_messages=True))
    club.env.backend.edit_member(club.guild.id, club.ada.id, {"role_ids": [role.id]})
    await club.env.settle()
    assert "Ana" in await board_points(club, "month")
    await night.manage("ask_cancel", "cancel", member=club.ada)
    await club.wait(EDIT)
    for period in ("all", "month", "season"):
        assert set(await board_points(club, period)) & {"Ana", "Zoë"} == {"Zoë"}
