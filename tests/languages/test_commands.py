"""The commands as they are sent to Discord."""

import discord
import pytest

from bot.text.catalogue import ENGLISH, Words, language_of
from tests.languages.proofreading import english, length

MOST_CHARACTERS = 8000


@pytest.fixture
def synced(club):
    [request] = [r for r in club.env.http_requests if r.method == "PUT" and "commands" in r.path]
    return request.json


def described(groups):
    """Each group, command and option, with its key."""
    for group in groups:
        yield f"command.{group['name']}", group
        for command in group["options"]:
            yield f"command.{command['name']}", command
            for option in command.get("options", ()):
                yield f"command.{command['name']}.{option['name']}", option


def size(node):
    """Discord adds up names, descriptions and values, each in its longest language."""
    own = 0
    for field in ("name", "description", "value"):
        versions = [node.get(field, ""), *(node.get(f"{field}_localizations") or {}).values()]
        own += max(length(str(version)) for version in versions)
    return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))


async def test_descriptions_are_translated_and_names_are_not(synced):
    translated = [each.value for each in discord.Locale if language_of(each.value) != ENGLISH]
    for key, node in described(synced):
        assert node["description"] == Words()(key)
        assert node["description_localizations"] == {
            locale: Words(language_of(locale))(key) for locale in translated
        }
        assert node["description"] not in node["description_localizations"].values()
        for named in (node, *node.get("choices", ())):
            assert not named.get("name_localizations")
    keys = [key for key, _ in described(synced)]
    assert sorted(keys) == sorted(key for key in english() if key.startswith("command."))


async def test_a_command_fits_with_every_field_in_its_longest_language(synced):
    assert max(map(size, synced)) <= MOST_CHARACTERS
    synced[0]["options"][0]["description_localizations"]["de"] = "x" * MOST_CHARACTERS
    assert size(synced[0]) > MOST_CHARACTERS
