"""A file in a first answer would miss Discord's three seconds on a slow line."""

from tests.club import text_of
from tests.packs.lists import add, admin, press, upload

DEFERRALS = (5, 6)
LARGE = [(f"{n} " + "word " * 20, f"{n} " + "palabra " * 18) for n in range(2000)]


async def test_the_copy_of_a_large_list_comes_after_the_first_answer(club):
    def copy_size(shown):
        *_, first = (each for each in club.env.http_requests if each.path.endswith("/callback"))
        assert first.json["type"] in DEFERRALS
        return len(club.picture(shown.response.message))

    await add(club, pairs=LARGE)
    page = await admin(club, "pack")
    download = await press(club, page, "Download")
    assert copy_size(download) > 500_000 and download.response.ephemeral
    assert download.response.id != page.response.id
    preview = await upload(club)
    assert copy_size(preview) > 500_000 and preview.response.ephemeral
    assert "2014 pairs" in text_of(await press(club, preview, "Add"))
    question = await admin(club, "remove-pack")
    assert copy_size(question) > 500_000
    assert copy_size(await press(club, question, "Remove")) > 500_000


async def test_each_opening_of_a_list_has_its_own_form(club):
    await add(club)
    first, second = await admin(club, "add-pack"), await admin(club, "add-pack")
    assert first.modal["custom_id"] != second.modal["custom_id"]
