"""Reads a `.env` file, however its editor saved it."""

import io
import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv import dotenv_values

from bot.host.problems import Problem

# What comes with a line that was copied from a terminal: cmd's `set` and PowerShell's `$env:`.
_SHELL_PREFIX = re.compile(r"(?im)^[ \t]*(?:set[ \t]+|\$env:)")
# Between double quotes, the \n and \t of "C:\new\table.db" would be read as escapes.
_WINDOWS_PATH = re.compile(r'(?m)=[ \t]*"([A-Za-z]:\\[^"\n]*)"')
# A line that is not blank or a comment. A value in quotes may continue on later lines.
_ENTRY = re.compile(r"""(?ms)^[^\S\n]*(?=[^\s#])(?:[^=\n]*=[ \t]*(["'])(?:\\.|[^\\])*?\1)?[^\n]*""")


def entries(path: Path) -> Iterator[tuple[int, str, str]]:
    """Yields the line number, upper-case name and value of each entry. A missing file has none."""
    try:
        text = read_text(path)
    except FileNotFoundError:
        return
    except OSError as error:
        raise Problem(
            f"Cannot read {path} ({error.strerror}). Make it a file that Pelman's user can read."
        ) from error

    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").replace("\u200b", "")
    text = _SHELL_PREFIX.sub("", text)
    text = _WINDOWS_PATH.sub(lambda found: found[0].replace("\\", "\\\\"), text)
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # its warning would name the wrong line
    # dotenv reports neither line numbers nor repeated names, so it is given one entry at a time.
    for entry in _ENTRY.finditer(text):
        line = text.count("\n", 0, entry.start()) + 1
        if "\ufffd" in entry[0] or "\0" in entry[0]:
            raise Problem(f"Line {line} of {path} is not Unicode. Save it as plain text in UTF-8.")
        parsed = dotenv_values(stream=io.StringIO(entry[0]), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None:  # The line itself is never shown, because it may be the token.
            raise Problem(
                f"Line {line} of {path} is not NAME=value. Check its = and its quotes,"
                " or start it with # to leave it out."
            )
        yield line, name.upper(), value


def read_text(path: Path) -> str:
    """Returns the text of a file in UTF-8, UTF-16 or UTF-32. An invalid byte becomes U+FFFD.

    Code pages are not guessed, because a wrong guess would put the database in another folder.
    """
    data = path.read_bytes()
    return data.decode(json.detect_encoding(data), errors="replace")
