"""A server's own word lists and pictures."""

from cogs.packs.add import AddPack
from cogs.packs.remove import RemovePack
from cogs.packs.show import ShowPack

COGS = (AddPack, RemovePack, ShowPack)
