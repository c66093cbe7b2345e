"""Exporting, forgetting and deleting what is stored."""

from cogs.records.export import Export
from cogs.records.forget import Forget
from cogs.records.remove import RemovePlayer
from cogs.records.retention import Retention

COGS = (Forget, Retention, RemovePlayer, Export)
