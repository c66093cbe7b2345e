"""Reads a list of word pairs from a file or a form."""

from bot.word_lists.columns import Column, UnclearColumns
from bot.word_lists.decoding import MOST_BYTES, check_size
from bot.word_lists.reading import Skip, WordList, read_file, read_text

__all__ = [
    "MOST_BYTES",
    "Column",
    "Skip",
    "UnclearColumns",
    "WordList",
    "check_size",
    "read_file",
    "read_text",
]
