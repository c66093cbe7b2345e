"""Adding, editing and removing packs of pictures."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.discord_ui.server import pack_files
from tests.club import files_on, labels_of, text_of
from tests.packs.lists import add, admin, press, remove, upload
from tests.pictures.files import opened, photograph, photographs, saved, zipped
from tests.pictures.steps import PETS, add_pictures, count_pictures, upload_pictures


def stored(club):
    return [
        tuple(each)
        for (pairs,) in club.sql("SELECT pairs FROM packs")
        for each in json.loads(pairs)
    ]


def names(club):
    return tuple(name for name, _ in stored(club))


def file_of(club, shown):
    return club.picture(shown.response.message)


def limit_to(club, most):
    club.env.bot.services.packs.most_pictures = most


async def edit(club, shown, **fields):
    return await club.mod.submit_modal(await press(club, shown, "Edit"), fields)


async def test_a_zip_is_shown_as_one_sheet_and_saved_even_after_a_restart(club):
    files = photographs(["a/Rex", "b/rex", "IMG_2041", "**@everyone**"]) | {"notes.txt": b"hi"}
    shown = await upload(club, "pets", file=("Pets.ZIP", zipped(files)))
    assert shown.response.ephemeral
    assert "**4 pictures** for `pets`" in text_of(shown)
    assert "\\*\\*@\u200beveryone" in text_of(shown)
    assert "Skipped notes.\u200btxt: not a PNG" in text_of(shown)
    assert opened(file_of(club, shown)).format == "JPEG"
    assert files_on(shown.response) == ["1 = Rex; 2 = rex 2; 3 = picture 3; 4 = **@everyone**"]
    assert names(club) == ()
    await club.restart()
    assert "pack: pets" in text_of(await press(club, shown, "Save"))
    assert names(club) == ("Rex", "rex 2", "picture 3", "**@everyone**")


@pytest.mark.slow
async def test_pictures_are_read_in_a_child_process(club):
    await add_pictures(club)
    assert names(club) == PETS


async def test_a_phone_adds_pictures_through_the_form_in_several_goes(club):
    form = await admin(club, "add-pack", "pets")
    three = [("image.png", saved(photograph(seed))) for seed in range(3)]
    shown = await club.mod.submit_modal(form, {"files": three})
    assert "needs 4 pictures" in text_of(shown)
    assert labels_of(shown.response) == ["Edit", "Cancel"]
    more = [three[0], ("Kaa.dat", saved(photograph(9)))]
    shown = await edit(club, shown, names="1 = Rex\n2 =\n3", files=more)
    assert "the same as another picture" in text_of(shown)
    await press(club, shown, "Save")
    assert names(club) == ("Rex", "picture 2", "picture 3", "Kaa")


async def test_one_picture_with_a_wrong_suffix_is_added_to_a_pack(club):
    await add_pictures(club)
    shown = await upload(club, "pets", file=("IMG_1.txt", saved(photograph(50))))
    assert labels_of(shown.response) == ["Add", "Edit", "Cancel"]
    assert "picture 7" in text_of(shown)
    await press(club, shown, "Add")
    assert names(club) == (*PETS, "picture 7")


async def test_replace_hands_over_the_old_pictures_and_deletes_them(club):
    await add_pictures(club)
    assert "**Replace** drops 6: Rex" in text_of(shown := await upload_pictures(club, "abcd", 50))
    assert "Saved" in text_of(replaced := await press(club, shown, "Replace"))
    assert ZipFile(BytesIO(file_of(club, replaced))).namelist() == [f"{n}.jpg" for n in PETS]
    assert (names(club), count_pictures(club)) == (tuple("abcd"), 4)


async def test_edit_renames_and_drops_and_keeps_text_that_it_refuses(club):
    await add_pictures(club)
    typed = "1 = King\n2 = Tom\nPolly\n4 = Nemo\n6 = Kaa"
    shown = await edit(club, await admin(club, "pack", "pets"), names=typed)
    assert "`Polly` does not start with" in text_of(shown)
    assert labels_of(shown.response) == ["Edit", "Cancel"]
    form = await press(club, shown, "Edit")
    assert form.modal["components"][0]["component"]["value"] == typed
    shown = await club.mod.submit_modal(form, {"names": typed.replace("Polly", "3 = Polly")})
    assert "**Save** drops 1: Bugs" in text_of(shown)
    await press(club, shown, "Save")
    assert (names(club), count_pictures(club)) == (("King", "Tom", "Polly", "Nemo", "Kaa"), 5)


async def test_a_download_changes_nothing_and_a_removed_pack_comes_back(club):
    await add_pictures(club, (*PETS, "Who?", "IMG_1"))
    before = stored(club)
    copy = file_of(club, await press(club, await admin(club, "pack", "pets"), "Download"))
    await press(club, await upload(club, "pets", file=("pets.zip", copy)), "Save")
    assert stored(club) == before
    await press(club, await admin(club, "pack", "pets"), "Edit")  # and the form is closed
    copy = file_of(club, await remove(club, "pets"))
    assert (names(club), count_pictures(club)) == ((), 0)
    await press(club, await upload(club, "pets", file=("pets.zip", copy)), "Save")
    assert names(club) == (*PETS, "Who", "picture 8")


async def test_pictures_that_are_not_saved_are_deleted(club):
    await press(club, await upload_pictures(club), "Cancel")
    assert count_pictures(club) == 0
    await upload_pictures(club)
    await club.restart(downtime=25 * 60 * 60)
    assert count_pictures(club) == 0


async def test_the_servers_limit_holds_for_two_previews_at_once(club):
    limit_to(club, 10)
    first, second = [await upload_pictures(club, name=name) for name in ("one", "two")]
    await press(club, first, "Save")
    assert "leaves room for 4" in text_of(await press(club, second, "Save"))
    assert names(club) == PETS


async def test_a_pack_takes_a_hundred_and_a_file_names_the_rest(club):
    shown = await upload_pictures(club, [f"a rather long name {n}" for n in range(150)])
    assert "**100 pictures**" in text_of(shown)
    [rest] = shown.followups
    assert club.picture(rest.message).decode().count(".jpg") == 50
    await press(club, shown, "Save")
    shown = await upload_pictures(club, ["Rex"], 500)
    assert "A pack holds 100" in text_of(shown)
    assert labels_of(shown.response) == ["Edit", "Cancel"]


async def test_with_a_limit_of_zero_none_is_added_or_dealt_but_they_can_be_removed(club):
    await add_pictures(club)
    limit_to(club, 0)
    assert "turned off" in text_of(await upload_pictures(club))
    assert len((await admin(club, "add-pack", "new")).modal["components"]) == 1
    assert "no pack of that name" in await club.say(club.ada, "start", pack="pets")
    await remove(club, "pets")
    assert count_pictures(club) == 0


async def test_words_and_pictures_never_share_a_name(club):
    waiting = await upload_pictures(club, name="spanish")
    await add(club)
    await add_pictures(club)
    for refused in (await upload(club, "pets"), await press(club, waiting, "Save")):
        assert "cannot mix words and pictures" in text_of(refused)


async def test_too_many_bytes_are_refused_by_name(club, monkeypatch):
    monkeypatch.setattr(pack_files, "MOST_BYTES", 1000)
    assert "`pets.zip` takes this upload past" in text_of(await upload_pictures(club))
