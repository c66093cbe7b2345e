"""Turns `/pelman start` in a catalogue entry into a command that can be tapped."""

import re
from collections.abc import Mapping

_COMMAND = re.compile(r"`/(?P<name>[\w-]+ [\w-]+) ?(?P<options>[^`]*)`")

# By full name, such as "pelman start". A process serves one application, so it has one set of ids.
_ids: dict[str, int] = {}


def set_command_ids(ids: Mapping[str, int]) -> None:
    _ids.clear()
    _ids.update(ids)


def with_links(template: str) -> str:
    """A command stays as code while Discord does not have it. Its options always do."""
    return _COMMAND.sub(_link, template) if "`/" in template else template


def _link(found: re.Match[str]) -> str:
    name, options = found.groups()
    if name not in _ids:
        return found[0]
    link = f"</{name}:{_ids[name]}>"
    return f"{link} `{options}`" if options else link
