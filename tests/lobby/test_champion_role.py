"""Nobody gains power by choosing the champion's role and then winning it."""

import discord
import pytest

from tests.standings.seasons import settings

ADMIN = {"manage_guild": True, "manage_roles": True, "attach_files": True}


def role_at(club, name, position, **permissions):
    role = club.guild.create_role(name, permissions=discord.Permissions(**permissions))
    edit(club, role, position=position)
    return role


def edit(club, role, **changes):
    club.env.backend.edit_role(club.guild.id, role.id, changes)


@pytest.fixture
def admin(club):
    """May manage the server, and the roles below position 20."""
    edit(club, club.env.bot.get_guild(club.guild.id).me.top_role, position=50)
    return club.member("Al", roles=[role_at(club, "Admins", 20, **ADMIN)])


async def test_manage_server_alone_is_not_enough(club):
    edit(club, club.guild.roles["Mods"], position=20)
    role_at(club, "Champion", 10)
    assert "you need Manage Roles" in await settings(club, champion_role="Champion")
    assert "`champion_role: none`" in await settings(club)


async def test_the_role_must_be_below_the_admins_own_unless_they_own_the_server(club, admin):
    role_at(club, "Staff", 30)
    assert "below your own" in await settings(club, admin, champion_role="Staff")
    owner = club.guild.add_member(club.guild.owner)
    assert "Settings saved" in await settings(club, owner, champion_role="Staff")
    assert "⚠️" not in await settings(club)


@pytest.mark.parametrize("power", ["administrator", "manage_messages", "kick_members"])
async def test_not_even_the_owner_makes_a_moderators_role_a_prize(club, power):
    role_at(club, "Staff", 10, **{power: True})
    owner = club.guild.add_member(club.guild.owner)
    assert "moderators' powers" in await settings(club, owner, champion_role="Staff")


async def test_powers_in_one_channel_count_but_a_private_room_does_not(club, admin):
    role = role_at(club, "Champion", 10, attach_files=True)
    room = {role: discord.PermissionOverwrite(view_channel=True)}
    club.guild.create_text_channel("winners", overwrites=room)
    assert "Settings saved" in await settings(club, admin, champion_role="Champion")
    powers = {role: discord.PermissionOverwrite(manage_messages=True)}
    club.guild.create_text_channel("help", overwrites=powers)
    assert "moderators' powers" in await settings(club, admin, champion_role="Champion")


@pytest.mark.parametrize(
    "change", [{"position": 30}, {"permissions": discord.Permissions(ban_members=True).value}]
)
async def test_a_role_that_changes_afterwards_is_reported(club, admin, change):
    role = role_at(club, "Champion", 10)
    assert "⚠️" not in await settings(club, admin, champion_role="Champion")
    edit(club, role, **change)
    await club.restart()
    assert "so I won't give it" in await settings(club)
