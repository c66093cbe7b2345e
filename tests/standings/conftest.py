import pytest

from bot.store.database import Database


@pytest.fixture
async def db(tmp_path):
    database = await Database.open(tmp_path / "records.db")
    yield database
    await database.close()
