"""Reads a list of word pairs from a file or a form, and writes one out again."""

from bot.uploads.word_lists.decoding import MOST_BYTES, check_size
from bot.uploads.word_lists.reading import MOST_PAIRS, Choices, read_file, read_text
from bot.uploads.word_lists.results import Alternative, RefusedList, Skip, WordList

__all__ = [
    "MOST_BYTES", "MOST_PAIRS", "Alternative", "Choices", "RefusedList", "Skip", "WordList",
    "check_size", "read_file", "read_text",
]  # fmt: skip
