"""A server's own word lists."""

from cogs.packs.manage import Packs

COGS = (Packs,)
