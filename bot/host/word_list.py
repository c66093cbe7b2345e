"""`pelman pack`: reads a word list as the bot would."""

from pathlib import Path

from bot.game.refusal import Refused
from bot.host.problems import Problem
from bot.text.catalogue import Words
from bot.text.packs import shortened
from bot.text.word_lists import list_refusal, pairs_to_check, sheet_lines, skipped_lines
from bot.uploads.child import run_in_child
from bot.uploads.word_lists import MOST_BYTES, Choices, RefusedList, WordList, read_file

_ABOUT_THE_SEPARATOR = ("list_separator_unclear", "list_has_no_pairs", "list_mostly_skipped")
_MOST_SHOWN = 5


def read_list(path: Path, choices: Choices) -> tuple[list[str], list[str]]:
    """A line for each pair, and the notes for standard error. Raises `Problem`."""
    try:
        with path.open("rb") as file:
            read = run_in_child(path.name, read_file, file.read(MOST_BYTES + 1), path.name, choices)
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror}).") from error
    except Refused as refused:
        raise Problem(_explained(refused, choices)) from refused
    notes = [f"Read {len(read.pairs)} pairs.", *sheet_lines(Words(), read.sheets, shortened)]
    notes += skipped_lines(Words(), read.skipped, None) + _other_sheets(read)
    if read.encodings and not choices.encoding:
        notes += _encoding_notes(read)
    return ["\t".join(pair) for pair in read.pairs], notes


def _explained(refused: Refused, choices: Choices) -> str:
    message, *details = list_refusal(Words(), refused, shortened).split("\n")
    message = message.replace("`front`", "--front").replace("`back`", "--back")
    read = refused.read if isinstance(refused, RefusedList) else WordList()
    if read.sheets:
        details += _other_sheets(read)
    elif refused.reason in _ABOUT_THE_SEPARATOR and choices.separator is None:
        details.append("To say what stands between the sides, use --separator.")
    if read.encodings:
        details.append(f"It was read as {read.encodings[0].name}. --encoding changes that.")
    return "\n".join([message, *details])


def _other_sheets(read: WordList) -> list[str]:
    names = ", ".join(name for name, _ in read.sheets[1:])
    return [f"--sheet reads another: {names}"] if names else []


def _encoding_notes(read: WordList) -> list[str]:
    used, *others = read.encodings
    return [
        f"The encoding is a guess: {used.name}. Check the letters of these pairs:",
        *(f"  {' ↔ '.join(pair)}" for pair in pairs_to_check(read)[:_MOST_SHOWN]),
        "If they are wrong, give another as --encoding:",
        *(f"  {name}: {' '.join(example)}" for name, example in others[:_MOST_SHOWN]),
    ]
