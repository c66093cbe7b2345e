"""Turns a file's bytes into text."""

from pathlib import PurePath

from bot.game.refusal import Refused

MOST_BYTES = 2**20

_ANKI_SUFFIXES = (".apkg", ".colpkg", ".anki2", ".anki21")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")


def check_size(size: int, filename: str) -> None:
    """Refuses a file that is too large, before it is downloaded or read."""
    if size > MOST_BYTES:
        _refuse_by_suffix(filename)  # a smaller one would not help
        raise Refused("list_too_large", most=MOST_BYTES // 2**20)


def decode(data: bytes, filename: str) -> tuple[str, str]:
    """The text of a file, and the name of its encoding."""
    import chardet  # here, because its models take memory and most processes never read a list

    check_size(len(data), filename)
    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MOST_BYTES,
        prefer_superset=True,
    )
    if encoding := found["encoding"]:
        return data.decode(encoding, errors="replace"), encoding
    _refuse_by_suffix(filename)
    raise Refused("list_is_workbook" if "sheet" in str(found["mime_type"]) else "list_not_text")


def _refuse_by_suffix(filename: str) -> None:
    suffix = PurePath(filename).suffix.lower()
    if suffix in _ANKI_SUFFIXES:
        raise Refused("list_is_anki_package")
    if suffix in _WORKBOOK_SUFFIXES:
        raise Refused("list_is_workbook")
