"""The lobby on a phone's screen."""

from bot.game.presets import PRESETS
from bot.text.catalogue import ENGLISH, Words


async def test_the_whole_lobby_is_in_view_under_every_preset(demo):
    await demo.view_as("Wren")
    await demo.press("Join")
    await demo.view_as("Robin")
    for name in PRESETS:
        await demo.choose("way to play", Words(ENGLISH)(f"preset.{name}"))
        assert await demo.out_of_view() == [], name
