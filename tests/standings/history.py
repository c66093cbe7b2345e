"""Gives a running bot's server a past, and presses the buttons on its answers."""

from bot.game.seats import Person
from tests.club import control, controls_of
from tests.standings.records import Sitting, beat


def _seated(club, players, details):
    people = [Person(player.id, player.name) for player in players]
    where = {"guild": club.guild.id, "now": club.env.now().timestamp()}
    return (club.env.bot.services.db, *people), where | details


async def sit(club, *players, **details):
    arguments, details = _seated(club, players, details)
    return await Sitting.begin(*arguments, **details)


async def won(club, *players, **details):
    """The first player takes all 8 points of a game that counts."""
    arguments, details = _seated(club, players, details)
    return await beat(*arguments, **details)


async def ask(club, member, command, **options):
    """The message that answers a slash command."""
    result = await member.slash(club.channel, command, **options)
    return result.followups[0] if result.followups else result.response


def button_on(message, label):
    return next(child for child in controls_of(message) if getattr(child, "label", None) == label)


async def press(member, message, label):
    return await member.click(message, custom_id=button_on(message, label).custom_id)


def menu_on(message, action):
    return next(each for each in controls_of(message) if each.custom_id == control(message, action))


async def pick(member, message, action, label):
    """Chooses from the menu for this action."""
    menu = menu_on(message, action)
    [value] = [option.value for option in menu.options if option.label == label]
    return await member.select(message, [value], custom_id=menu.custom_id)
