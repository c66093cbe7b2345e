"""Reads a `.env` file, however its editor saved it."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv.parser import parse_stream

from bot.host.problems import Problem

# What comes with a line that was copied from a terminal: cmd's `set` and PowerShell's `$env:`.
_SHELL_PREFIX = re.compile(r"(?im)^[ \t]*(?:set[ \t]+|\$env:)")
# Between double quotes, the \n and \t of "C:\new\table.db" would be read as escapes.
_WINDOWS_PATH = re.compile(r'(?m)=[ \t]*"([A-Za-z]:\\[^"\n]*)"')


def entries(path: Path) -> Iterator[tuple[int, str, str]]:
    """The line number, upper-case name and value of each entry. A missing file has none."""
    try:
        text = _decode(path.read_bytes())
    except FileNotFoundError:
        return
    except OSError as error:
        raise Problem(
            f"Cannot read {path} ({error.strerror}). Make it a file that Pelman's user can read."
        ) from error
    except UnicodeError as error:
        raise Problem(f"{path} is not Unicode text. Save it as plain text in UTF-8.") from error

    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\u200b", "")
    text = _SHELL_PREFIX.sub("", text)
    text = _WINDOWS_PATH.sub(lambda found: found[0].replace("\\", "\\\\"), text)
    for entry in parse_stream(io.StringIO(text)):
        written = entry.original.string
        line = entry.original.line + written[: -len(written.lstrip())].count("\n")
        # The line itself is never shown: it may well be the token.
        if entry.error or (entry.key and entry.value is None):
            raise Problem(
                f"Line {line} of {path} is not NAME=value. Check its = and its quotes,"
                " or start it with # to leave it out."
            )
        if entry.key and entry.value is not None:
            # In `NAME= # note` the parser takes the note for the value.
            unset = re.match(r"[^=]*=[ \t]+#", written)
            yield line, entry.key.upper(), "" if unset else entry.value


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    elif 0 in data[:2]:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be")
    else:
        # An old code page does no harm in a comment, but would change a value.
        text = re.sub(rb"(?m)^[ \t]*#[^\r\n]*", b"", data).decode("utf-8")
    if "\0" in text:  # PowerShell's >> adds UTF-16 to a file in UTF-8
        raise UnicodeError
    return text
