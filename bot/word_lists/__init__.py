"""Reads a list of word pairs from a file or a form."""

from bot.word_lists.decoding import MOST_BYTES, check_size
from bot.word_lists.problems import RefusedList, Skip
from bot.word_lists.reading import WordList, read_file, read_text

__all__ = ["MOST_BYTES", "RefusedList", "Skip", "WordList", "check_size", "read_file", "read_text"]
