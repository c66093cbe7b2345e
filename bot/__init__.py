"""Pelman: everything except the commands and buttons, which are in `cogs`."""
