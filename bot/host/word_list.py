"""`pelman pack`: reads a word list as the bot would."""

from pathlib import Path

from bot.game.refusal import Refused
from bot.host.problems import Problem
from bot.text.catalogue import Words
from bot.text.packs import list_refusal, notes
from bot.word_lists import MOST_BYTES, read_file


def read_list(
    path: Path,
    front: int | None,
    back: int | None,
    separator: str | None = None,
    encoding: str | None = None,
) -> tuple[list[str], list[str]]:
    """A line for each pair, and the notes for standard error. Raises `Problem`."""
    words = Words()
    try:
        with path.open("rb") as file:
            read = read_file(file.read(MOST_BYTES + 1), path.name, front, back)
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror}).") from error
    except Refused as refused:
        message, *columns = list_refusal(words, refused, escape=str).split("\n")
        message = message.replace("`front`", "--front").replace("`back`", "--back")
        raise Problem("\n".join([message, *columns])) from refused
    pairs = ["\t".join(pair) for pair in read.pairs]
    return pairs, [f"Read {len(pairs)} pairs.", *notes(words, read)]
