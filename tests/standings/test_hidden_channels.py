"""A champion's role, in a server with a channel whose overwrites the bot cannot see."""

import discord
import pytest

from tests.club import control, labels_of, text_of
from tests.standings.history import ask, press, won
from tests.standings.seasons import close_season, holders, prize_role, settings


@pytest.fixture
async def staff(club, hidden_channel):
    """Its role may manage messages there, which Discord does not tell the bot."""
    role = prize_role(club)
    powers = {role: discord.PermissionOverwrite(manage_messages=True)}
    return role, await hidden_channel(overwrites=powers)


async def choose(club, role, **others):
    result = await club.mod.slash(
        club.channel, "pelman-admin settings", champion_role=role.mention, **others
    )
    return [result.response, *result.followups][-1]


async def crown_ada(club):
    await won(club, club.ada, club.bo)
    await close_season(club)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_role_is_taken_only_once_the_admin_confirms(club, staff, restart):
    if restart:
        await club.restart()
    role, _ = staff
    question = await choose(club, role, theme="four_colour")
    assert labels_of(question) == ["Make a new role", "Use this role"]
    await crown_ada(club)
    assert holders(club, role) == set() and "theme: four_colour" in await settings(club)
    assert role.mention in text_of(await press(club.mod, question, "Use this role"))
    assert holders(club, role) == {"Ada"}


async def test_the_menu_asks_too(club, staff):
    role, _ = staff
    menus = await ask(club, club.mod, "pelman-admin settings")
    result = await club.mod.select(menus, [role], custom_id="pelman:setting:champion_role")
    assert "champion_role: none" in text_of(result) and control(result.followups[-1], "use_role")


async def test_a_new_role_has_no_powers_and_two_taps_make_one(club, staff):
    question, roles = await choose(club, staff[0]), club.env.backend.guilds[club.guild.id].roles
    before = set(roles)
    async with club.together():
        for _ in range(2):
            await press(club.mod, question, "Make a new role")
    [made] = [role for role in roles.values() if role.id not in before]
    await crown_ada(club)
    assert (made.name, made.permissions, holders(club, made)) == ("Champion", 0, {"Ada"})


async def test_without_manage_roles_the_bot_says_how_to_grant_it(club, hidden_channel):
    role = prize_role(club, may_manage=False)
    await hidden_channel()
    answer = await press(club.mod, await choose(club, role), "Make a new role")
    assert "I need Manage Roles" in text_of(answer)


async def test_a_role_that_gained_powers_since_the_question_is_refused(club, staff):
    question = await choose(club, staff[0])
    powers = discord.Permissions(ban_members=True).value
    club.env.backend.edit_role(club.guild.id, staff[0].id, {"permissions": powers})
    assert "moderators' powers" in text_of(await press(club.mod, question, "Use this role"))


async def test_the_flag_decides_and_not_the_name(club, staff):
    role, channel = staff
    club.env.backend.delete_channel(channel.id)
    club.guild.create_text_channel("___hidden___")
    assert labels_of(await choose(club, role)) == []
    assert role.mention in await settings(club)
