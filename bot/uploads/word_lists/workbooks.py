"""Takes the rows of a list from one sheet of a workbook: .xlsx, .xls or .ods."""

from datetime import date, time
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from bot.game.refusal import Refused
from bot.uploads.word_lists.cells import clean
from bot.uploads.word_lists.results import Alternative, WordList
from bot.uploads.word_lists.rows import Row, Sheet, limited

_LONGEST_NAME = 50  # Excel allows 31, and a menu has room for this
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"  # also a new one that has a password


def is_workbook(data: bytes) -> bool:
    """By its content, because a text file is often named .xls."""
    try:
        names = ZipFile(BytesIO(data)).namelist()
    except BadZipFile:
        return data.startswith(_OLD_OFFICE_FILE)
    return "content.xml" in names or any(name.startswith("xl/workbook.") for name in names)


def read_sheet(data: bytes, name: str | None) -> Sheet:
    """The sheet of that name, or else the first one that has four pairs."""
    import python_calamine as calamine  # here, because only a child process needs it

    sheets: dict[str, list[Row]] = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(BytesIO(data))
        for each in book.sheets_metadata:
            if each.visible == calamine.SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                lines = sheet.to_python(skip_empty_area=False)
                rows = (Row(n, tuple(map(_text, cells))) for n, cells in enumerate(lines, 1))
                sheets[clean(each.name[:_LONGEST_NAME], is_html=False) or "?"] = [
                    row for row in rows if row.filled
                ]
    except calamine.CalamineError:
        raise Refused("list_workbook_unreadable") from None
    paired = {each: [row for row in rows if row.filled > 1] for each, rows in sheets.items()}
    names = sorted(
        filter(sheets.get, sheets), key=lambda each: (each != name, not paired[each][3:])
    )
    if name is not None and name not in names:
        raise Refused("list_sheet_unknown")
    if not names:
        raise Refused("list_has_no_pairs")
    examples = (Alternative(each, _example(paired[each])) for each in names)
    return Sheet(limited(sheets[names[0]]), WordList(sheets=tuple(examples)))


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # the digits that a spreadsheet keeps
    if isinstance(cell, date | time):
        return str(cell).removesuffix(":00")
    return clean(str(cell), is_html=None) if cell != "" else ""


def _example(rows: list[Row]) -> tuple[str, ...]:
    return tuple(filter(None, rows[0].cells))[:4] if rows else ()
