"""Reads uploaded pictures and ZIPs of them. Run `read_saved` in a child process."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from PIL import Image

from bot.game.refusal import Refused
from bot.uploads.card_faces import card_face
from bot.uploads.child import shown_name

MOST_PICTURES = 100  # in a pack
MOST_BYTES = 50 * 2**20  # of one upload, and of one file in a ZIP
MOST_UNPACKED_BYTES = 200 * 2**20
MOST_ENTRIES = 1000  # macOS adds one for each picture
MOST_PIXELS = 25_000_000  # as decoded
MOST_JPEG_PIXELS = 210_000_000  # a JPEG can be decoded at an eighth of its width and height

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|....ftyp(avi|hei|mif)", re.S)
_HEIC = re.compile(rb"....ftyp(hei|mif)", re.S)
_SUFFIX = re.compile(r"\.(zip|png|jpe?g|webp|gif|avif|bmp|hei[cf])$", re.I)
_ZIP = b"PK\x03\x04"
_IN_A_DOCUMENT = re.compile(rb"xl/workbook\.|content\.xml|collection\.anki2|Index/Document")
_SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/.*|\.[^/]*|thumbs\.db|desktop\.ini)$", re.I)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1  # flags of a ZIP's entry


class Skip(StrEnum):
    NOT_A_PICTURE = "not_a_picture"
    HEIC = "heic"
    DAMAGED = "damaged"
    LOCKED = "locked"
    TOO_MANY_BYTES = "too_many_bytes"
    TOO_MANY_PIXELS = "too_many_pixels"
    REPEATED = "repeated"
    PACK_FULL = "pack_full"


class File(NamedTuple):
    name: str
    data: bytes


class SavedFile(NamedTuple):
    """An upload on the disk, so that only the child has it in memory."""

    name: str
    path: Path

    def read(self) -> File:
        return File(self.name, self.path.read_bytes())


@dataclass(slots=True)
class Pictures:
    """`filenames` and `jpegs` are by digest, in the order of the upload."""

    filenames: dict[str, str] = field(default_factory=dict)
    jpegs: dict[str, bytes] = field(default_factory=dict)
    skipped: dict[Skip, list[str]] = field(default_factory=dict)

    def skip(self, filename: str, why: Skip) -> None:
        self.skipped.setdefault(why, []).append(filename)


def has_picture_suffix(filename: str) -> bool:
    return bool(_SUFFIX.search(filename))


def holds_pictures(file: SavedFile) -> bool:
    """Whether it is not meant as a word list. A workbook or an Anki package is a ZIP too."""
    if has_picture_suffix(file.name):
        return True
    data = file.path.read_bytes()
    return (
        not _IN_A_DOCUMENT.search(data) if data.startswith(_ZIP) else bool(_SIGNATURE.match(data))
    )


def digest_of(jpeg: bytes) -> str:
    return blake2b(jpeg, digest_size=8).hexdigest()


def read_saved(files: Iterable[SavedFile], known: Container[str]) -> Pictures:
    return read_pictures(map(SavedFile.read, files), known)


def read_pictures(files: Iterable[File], known: Container[str] = ()) -> Pictures:
    """A file whose digest is `known` came from `Download`, and stays as it is."""
    Image.MAX_IMAGE_PIXELS = None  # this module has its own limits
    read = Pictures()
    for name, data in (each for file in files for each in _unpacked(file, read)):
        if len(read.jpegs) == MOST_PICTURES:
            read.skip(name, Skip.PACK_FULL)
            continue
        jpeg = data if digest_of(data) in known else _card_face(data)
        if isinstance(jpeg, Skip):
            read.skip(name, jpeg)
        elif (digest := digest_of(jpeg)) in read.jpegs:
            read.skip(name, Skip.REPEATED)
        else:
            read.filenames[digest], read.jpegs[digest] = name, jpeg
    return read


def as_zip(files: Sequence[File]) -> bytes:
    archive = BytesIO()
    with ZipFile(archive, "w") as writer:
        for name, data in files:
            writer.writestr(ZipInfo(name), data)
    return archive.getvalue()


def _card_face(data: bytes) -> bytes | Skip:
    try:
        picture = Image.open(BytesIO(data), formats=_FORMATS)
        most = MOST_JPEG_PIXELS if picture.format in ("JPEG", "MPO") else MOST_PIXELS
        if picture.width * picture.height > most:
            return Skip.TOO_MANY_PIXELS
        return card_face(picture)
    except MemoryError:
        return Skip.TOO_MANY_PIXELS
    except Exception:  # Pillow's decoders raise errors of many kinds
        if _HEIC.match(data):
            return Skip.HEIC
        return Skip.DAMAGED if _SIGNATURE.match(data) else Skip.NOT_A_PICTURE


def _unpacked(file: File, read: Pictures) -> Iterator[File]:
    """The file itself, or each file in a ZIP. Those that cannot be unpacked are skipped."""
    if not file.data.startswith(_ZIP):
        yield file
        return
    try:
        archive = ZipFile(BytesIO(file.data))
    except (BadZipFile, NotImplementedError, ValueError):
        read.skip(file.name, Skip.DAMAGED)
        return
    for name, entry in _entries(archive, shown_name(file.name)):
        if entry.flag_bits & _ENCRYPTED:
            read.skip(name, Skip.LOCKED)
        elif entry.file_size > MOST_BYTES:
            read.skip(name, Skip.TOO_MANY_BYTES)
        else:
            try:
                with archive.open(entry) as packed:
                    yield File(name, packed.read(entry.file_size))
            except Exception:  # each method of compression has errors of its own
                read.skip(name, Skip.DAMAGED)


def _entries(archive: ZipFile, filename: str) -> list[tuple[str, ZipInfo]]:
    """The files that a person put in a ZIP, with their names."""
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        raise Refused("zip_too_many_files", file=filename, most=MOST_ENTRIES)
    if sum(min(each.file_size, MOST_BYTES) for each in entries) > MOST_UNPACKED_BYTES:
        raise Refused("zip_too_large", file=filename, most=MOST_UNPACKED_BYTES // 2**20)
    return [
        (name, entry)
        for name, entry in zip(_names(entries), entries, strict=True)
        if not (name.endswith("/") or _SYSTEM_FILE.search(name))
    ]


def _names(entries: Sequence[ZipInfo]) -> list[str]:
    """Windows writes names in its own code page, and macOS in UTF-8. Neither says which."""
    import chardet  # here, because its models take memory and only a child process needs them

    unmarked = {
        each: each.orig_filename.encode("cp437")
        for each in entries
        if not each.flag_bits & _UTF8_NAME
    }
    encoding = chardet.detect(b"\n".join(unmarked.values()))["encoding"] or "cp437"
    decoded = {each: name.decode(encoding, "replace") for each, name in unmarked.items()}
    return [decoded.get(each, each.filename).replace("\\", "/") for each in entries]
