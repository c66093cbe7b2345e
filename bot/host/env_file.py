"""Reads a `.env` file."""

from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.host.problems import Problem
from bot.settings import unwrapped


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

    for name, value, (written, line), invalid in parse_stream(StringIO(text, newline=None)):
        if name is None and not invalid:  # a comment
            continue
        line += written.removesuffix(written.lstrip()).count("\n")  # the blank lines before it
        # The line itself is never shown, because it may be the token.
        if "\ufffd" in f"{name}{value}" or not unwrapped(name or "").isascii():
            raise Problem(f"Line {line} of {path} is not Unicode. Save it as plain text in UTF-8.")
        if name is None or value is None:
            raise Problem(
                f"Line {line} of {path} is not NAME=value. Check its = and its quotes,"
                " or start it with # to leave it out."
            )
        # PowerShell's prefix and invisible characters come with a line that was copied.
        name = name.strip("\ufeff\u200b").upper().removeprefix("$ENV:")
        yield line, name, _with_backslashes(value, written)


def read_text(path: Path) -> str:
    """Returns the text of a file in UTF-8 or UTF-16. An invalid byte becomes U+FFFD.

    Code pages are not guessed, because a wrong guess would put the database in another folder.
    """
    data = path.read_bytes()
    utf_16 = "utf-16-be" if data.startswith(b"\0") else "utf-16"
    return data.decode(utf_16 if b"\0" in data else "utf-8-sig", errors="replace")


def _with_backslashes(value: str, entry: str) -> str:
    r"""Between quotes, dotenv reads the \n and \t of "C:\new\table.db" as escapes."""
    written = entry.partition("=")[2].lstrip()
    quote = written[:1]
    return written.split(quote)[1] if quote in ('"', "'") and quote not in value else value
