"""A moderator's steps with packs of pictures."""

from tests.club import text_of
from tests.packs.lists import press, upload
from tests.pictures.files import photographs, zipped

PETS = ("Rex", "Tom", "Polly", "Nemo", "Bugs", "Kaa")


async def upload_pictures(club, names=PETS, first_seed=0, name="pets"):
    return await upload(club, name, file=("pets.zip", zipped(photographs(names, first_seed))))


async def add_pictures(club, names=PETS, first_seed=0, name="pets", label="Save"):
    saved = await press(club, await upload_pictures(club, names, first_seed, name), label)
    assert "Saved" in text_of(saved)
    return saved


def count_pictures(club):
    return club.sql("SELECT count(*) FROM pictures")[0][0]
