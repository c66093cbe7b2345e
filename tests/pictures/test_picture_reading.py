"""Pictures and ZIPs become cards, and each file that does not is named."""

import struct
import zipfile
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from bot.game.refusal import Refused
from bot.uploads import pictures
from bot.uploads.card_faces import SIZE
from bot.uploads.picture_names import from_form, name_of, named
from bot.uploads.pictures import File, Skip, read_pictures
from tests.pictures.files import opened, photograph, photographs, saved, zipped

PHOTO = photograph(1)


def read(data, name="upload"):
    return read_pictures([File(name, data)])


def face(data):
    [jpeg] = read(data).jpegs.values()
    return opened(jpeg)


def distance(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first, second)).mean)


def is_near(pixel, colour):
    return all(abs(a - b) < 25 for a, b in zip(pixel, colour, strict=True))


def turned_by_a_phone():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "a secret"
    return saved(PHOTO.rotate(90, expand=True), "JPEG", exif=exif, comment="a secret")


@pytest.mark.parametrize(
    "data",
    [
        *(saved(PHOTO, kind) for kind in ("JPEG", "WEBP", "GIF", "BMP")),
        saved(PHOTO, "GIF", save_all=True, append_images=[photograph(2)]),
        saved(PHOTO, "MPO", save_all=True, append_images=[photograph(2)]),
        saved(PHOTO.convert("CMYK"), "JPEG"),
        saved(PHOTO.convert("RGBA")),
        saved(PHOTO, icc_profile=b"damaged"),
        saved(PHOTO.resize((3000, 2250)), "JPEG"),
        turned_by_a_phone(),
    ],
    ids=lambda _: "",
)
def test_every_form_of_a_photograph_gives_the_same_card(data):
    card = face(data)
    assert card.size == SIZE
    assert distance(card, face(saved(PHOTO))) < 8


def test_grey_of_sixteen_bits_is_like_grey_of_eight():
    grey = PHOTO.convert("L")
    deep = grey.convert("I").point(lambda level: level * 257).convert("I;16")
    assert distance(face(saved(deep)), face(saved(grey))) < 2


def test_no_metadata_is_kept():
    [jpeg] = read(turned_by_a_phone()).jpegs.values()
    assert b"secret" not in jpeg


@pytest.mark.parametrize(("ink", "ground"), [("navy", (255, 255, 255)), ("white", (43, 45, 49))])
def test_a_drawing_with_transparency_fills_a_ground_on_which_it_shows(ink, ground):
    drawing = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(drawing).ellipse((400, 400, 500, 500), ink)
    card = face(saved(drawing))
    assert is_near(card.getpixel((5, 5)), ground)
    assert not is_near(card.getpixel((25, 175)), ground)


def test_a_flag_is_not_cropped_and_pixel_art_stays_sharp():
    flag = Image.new("RGB", (5, 3), "white")
    flag.paste("red", (0, 0, 1, 3))
    card = face(saved(flag))
    assert is_near(card.getpixel((44, 175)), (255, 0, 0))
    assert is_near(card.getpixel((56, 175)), (255, 255, 255))


@pytest.mark.parametrize("size", [(1, 1), (9000, 1), (2, 5000), (4000, 400)])
def test_any_shape_gives_a_card(size):
    assert face(saved(photograph(1, size))).size == SIZE


def test_a_dark_photograph_is_made_lighter():
    assert min(ImageStat.Stat(face(saved(PHOTO.point(lambda level: level // 6)))).mean) > 80


def claiming(width, height):
    png = saved(PHOTO)
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_each_skipped_file_is_named_except_those_of_the_system():
    files = {
        "pets/": b"",
        "pets/Rex.TXT": saved(PHOTO),
        "pets/again.png": saved(PHOTO),
        "__MACOSX/pets/._Rex.TXT": b"x",
        "pets/.DS_Store": b"x",
        "pets\\Thumbs.db": b"x",
        "notes.jpg": b"dog = perro",
        "cut.png": saved(photograph(2))[:900],
        "phone.jpg": b"\0\0\0\x18ftypheic" + bytes(50),
        "huge.png": claiming(60_000, 60_000),
    }
    found = read(zipped(files))
    assert list(found.filenames.values()) == ["pets/Rex.TXT"]
    assert found.skipped == {
        Skip.REPEATED: ["pets/again.png"],
        Skip.NOT_A_PICTURE: ["notes.jpg"],
        Skip.DAMAGED: ["cut.png"],
        Skip.HEIC: ["phone.jpg"],
        Skip.TOO_MANY_PIXELS: ["huge.png"],
    }


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", ["犬", "ねこ", "富士山"]),
        ("cp866", ["кошка", "собака", "Мой дом"]),
        ("cp850", ["Bär", "Löwe", "Vögel"]),
        ("utf-8", ["café", "강아지", "🐶"]),
    ],
)
def test_names_that_a_zip_does_not_mark_as_unicode(encoding, names):
    raw = {"xyz"[n] * len(name.encode(encoding)) + "q": name for n, name in enumerate(names)}
    archive = zipped(photographs(raw))
    for stand_in, name in raw.items():
        archive = archive.replace(f"{stand_in}.jpg".encode(), f"{name}..jpg".encode(encoding))
    assert list(read(archive).filenames.values()) == [f"{name}..jpg" for name in names]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_one_damaged_file_does_not_cost_the_rest_of_its_zip(method):
    with zipfile.ZipFile(archive := BytesIO(), "w", method) as writer:
        for name, data in photographs(["Rex", "Tom"]).items():
            writer.writestr(name, data)
    archive.getbuffer()[60:90] = b"\xff" * 30
    found = read(archive.getvalue())
    assert (found.skipped, [*found.filenames.values()]) == (
        {Skip.DAMAGED: ["Rex.jpg"]},
        ["Tom.jpg"],
    )


def test_a_damaged_or_locked_zip_is_named():
    archive = zipped(photographs(["Rex"]))
    assert read(archive[:-30], "pets.zip").skipped == {Skip.DAMAGED: ["pets.zip"]}
    flags = archive.rindex(b"PK\x01\x02") + 8
    locked = archive[:flags] + b"\x01" + archive[flags + 1 :]
    assert read(locked).skipped == {Skip.LOCKED: ["Rex.jpg"]}


def test_limits_are_checked_before_unpacking(monkeypatch):
    with pytest.raises(Refused, match="zip_too_many_files"):
        read(zipped({str(number): b"" for number in range(pictures.MOST_ENTRIES + 1)}))
    monkeypatch.setattr(pictures, "MOST_BYTES", 1000)
    monkeypatch.setattr(pictures, "MOST_UNPACKED_BYTES", 1500)
    assert read(zipped({"a": bytes(1001)})).skipped == {Skip.TOO_MANY_BYTES: ["a"]}
    with pytest.raises(Refused, match="zip_too_large"):
        read(zipped({"a": bytes(900), "b": bytes(900)}))


@pytest.mark.parametrize(
    ("filename", "name"),
    [
        ("pets/Mr._Whiskers.JPG", "Mr. Whiskers"),
        ("Ba\u0308r\u202e.png", "Bär"),
        ("SPOILER_Rex.png", "Rex"),
        *((f"{each}.png", each) for each in ("7", "1984", "Image of Rex", "Photon", "Apollo 11")),
        *((each, "") for each in (
            "IMG_2041.JPG", "IMG_E2041.jpg", "DSC00012.jpg", "_DSC0012.jpg", "image.png",
            "image0.jpg", "image (2).png", "PXL_20240102_101112345.MP.jpg", "P1010001.JPG",
            "IMG-20240102-WA0001.jpg", "20240102_101112.jpg", "9f3c2b1a-77aa-4c1e-b0de-12ab.webp",
            "Screenshot 2024-01-02 at 10.11.12.png", "スクリーンショット 2024-01-02 101112.png",
        )),
    ],
)  # fmt: skip
def test_a_name_is_that_of_the_file_unless_a_machine_chose_it(filename, name):
    assert name_of(filename) == name


def test_no_two_pictures_have_one_name():
    given = zip(["Rex", "picture 3", "", "rex"], "abcd", strict=True)
    names = [name for name, _ in named(given, "picture {}".format)]
    assert names == ["Rex", "picture 3", "picture 4", "rex 2"]


@pytest.mark.parametrize("line", ["Tom", "3 = Tom", "0 = Tom", "1 = Tom"])
def test_a_line_of_the_form_that_is_unclear_drops_nothing(line):
    with pytest.raises(Refused, match="picture_line"):
        from_form(f"1 = Rex\n{line}", (("a", "1"), ("b", "2")))
