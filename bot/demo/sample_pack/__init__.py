"""A pack of photographs, so that a server's own pictures can be tried without a file."""

from importlib.resources import files

from bot.discord_ui.connection import clock
from bot.store import packs, pictures
from bot.store.database import Database
from bot.uploads.picture_names import name_of
from bot.uploads.pictures import digest_of

NAME = "photos"


def sample_cards() -> dict[str, bytes]:
    """The JPEGs, by name."""
    paths = sorted(files(__name__).iterdir(), key=lambda path: path.name)
    return {name_of(path.name): path.read_bytes() for path in paths if path.name.endswith(".jpg")}


async def add_sample_pack(db: Database, guild_id: int) -> None:
    cards = sample_cards()
    pairs = tuple((name, digest_of(jpeg)) for name, jpeg in cards.items())
    draft = packs.StoredDraft(NAME, None, None, {}, pairs, of_pictures=True)
    draft_id = await packs.add_draft(db, guild_id, draft, clock.now())
    await pictures.add(db, guild_id, {digest_of(jpeg): jpeg for jpeg in cards.values()})
    await packs.save(db, guild_id, NAME, pairs, over_version=packs.NO_VERSION, draft_id=draft_id)
