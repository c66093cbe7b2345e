"""Pelman: everything except the commands and buttons, which are in `cogs`."""

from bot import released

released.install()
