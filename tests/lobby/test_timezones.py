"""The `timezone` setting takes what people call their zone."""

import pytest

from tests.standings.seasons import settings


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("UTC+5:30", "Asia/Kolkata"),
        ("+0545", "Asia/Kathmandu"),
        ("GMT −3:30", "America/St_Johns"),
        ("utc+9:30", "Australia/Darwin"),  # and not Adelaide, which has summer time
        ("UTC+02:00", "UTC+2"),
        ("India", "Asia/Kolkata"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Delhi", "Asia/Kolkata"),
        ("Beijing", "Asia/Shanghai"),
        ("Deutschland", "Europe/Berlin"),
        ("Argentina", "America/Argentina/Buenos_Aires"),
        ("東京", "Asia/Tokyo"),
    ],
)
async def test_a_zone_is_found(club, typed, saved):
    assert f"`timezone: {saved}`" in await settings(club, timezone=typed)


@pytest.mark.parametrize(
    ("country", "offered"),
    [
        ("España", ["Europe/Madrid", "Atlantic/Canary"]),
        ("USA", ["America/New_York", "America/Los_Angeles"]),
        ("Canada", ["America/Toronto", "America/Vancouver"]),
    ],
)
async def test_a_country_with_several_zones_offers_them(club, country, offered):
    refusal = await settings(club, timezone=country)
    found = await club.mod.autocomplete(club.channel, "pelman-admin settings", "timezone", country)
    for zone in offered:
        assert f"`{zone}`" in refusal and zone in [each["value"] for each in found]
    assert "`timezone: UTC`" in await settings(club)


@pytest.mark.parametrize("typed", ["Timbuctoo", "UTC+5:20", "+15"])
async def test_the_advice_in_a_refusal_works(club, typed):
    example = (await settings(club, timezone=typed)).split("`")[1]
    assert "Settings saved" in await settings(club, timezone=example)
