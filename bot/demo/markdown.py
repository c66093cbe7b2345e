"""Turns a message's text into HTML.

markdown-it reads the text within a line. Lines are read here, because in Discord's Markdown a
heading, a quote or a list ends with its line, and every line break is kept.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from bot.demo.server import EMOJI, Server

_CODE_BLOCK = re.compile(r"```(?:\w*\n)?(.*?)\n?```\n?", re.DOTALL)
_LINE_STYLES = {"-# ": "small", "# ": "h1", "## ": "h2", "### ": "h3", "> ": "quote", "- ": "item"}
_TAG = re.compile(
    r"<(?:@!?(?P<user>\d+)|@&(?P<role>\d+)|#(?P<channel>\d+)|/(?P<command>[\w -]+):\d+"
    r"|t:(?P<time>\d+)(?::(?P<style>[a-zA-Z]))?|a?:(?P<emoji>\w+):\d+)>"
)


def to_html(text: str, server: Server) -> Markup:
    parts = []
    for index, part in enumerate(_CODE_BLOCK.split(text)):
        if index % 2:
            parts.append(Markup("<pre>{}</pre>").format(part))
        else:
            parts += [_line(line, server) for line in part.splitlines()]
    return Markup().join(parts)


def _line(line: str, server: Server) -> Markup:
    prefix = next(filter(line.startswith, _LINE_STYLES), "")
    html = _PARSER.renderInline(line.removeprefix(prefix), {"server": server})
    return Markup('<p class="{}">{}</p>').format(_LINE_STYLES.get(prefix, ""), Markup(html))


def _read_tag(state: StateInline, silent: bool) -> bool:
    """A markdown-it rule for mentions, times and the rest of Discord's `<...>` tags."""
    found = _TAG.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _tag_html(found, state.env["server"])
    state.pos = found.end()
    return True


def _tag_html(tag: re.Match[str], server: Server) -> Markup:
    if tag["time"]:
        return Markup('<time data-at="{}" data-style="{}"></time>').format(
            tag["time"], tag["style"] or "f"
        )
    if tag["user"]:
        name = server.names().get(int(tag["user"]), "unknown-user")
        return Markup('<a class="mention" data-member="{0}">@{0}</a>').format(name)
    if tag["channel"]:
        channel = server.channel(tag["channel"])
        return Markup('<a class="mention" href="" data-channel="{}">#{}</a>').format(
            tag["channel"], channel.name if channel else "unknown"
        )
    if tag["role"]:
        names = {str(role.id): name for name, role in server.guild.roles.items()}
        return Markup('<span class="mention">@{}</span>').format(names.get(tag["role"], "unknown"))
    if tag["command"]:
        return Markup('<a class="mention" href="" data-fill="/{0} ">/{0}</a>').format(
            tag["command"]
        )
    if tag["emoji"] in EMOJI:
        return Markup('<img class="own-emoji" src="/emoji/{0}.png" alt=":{0}:">').format(
            tag["emoji"]
        )
    return Markup.escape(f":{tag['emoji']}:")


_PARSER = MarkdownIt("zero").enable(
    ["escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
)
_PARSER.inline.ruler.before("autolink", "discord_tag", _read_tag)
