"""How the time to read a word list grows with its size, for usual files and for awkward ones.

    python -m benchmarks.word_lists [LARGEST_KIB]

Each file is read at an eighth of the largest size and at that size, so 8 is proportional.
"""

import sys
import time
from contextlib import suppress
from itertools import count

from bot.game.refusal import Refused
from bot.word_lists import MOST_BYTES, read_file

START = "dog,perro\ncat,gato\nsun,sol\nmoon,luna\n"
# The text that is repeated to fill each file.
FILES = {
    "long sides": "{n} " + "palabra " * 14 + ",{n} " + "canción " * 14 + "\n",
    "Anki's HTML": '{n}\t"<div class=""a"">' + "word&nbsp;" * 20 + '</div>[sound:{n}.mp3]"\n',
    "short repeated rows": "a,b\n",
    "empty rows": "\n",
    "quotes that never close": 'a","\n',
    "one row of many cells": "a,",
    "tags that never close": "</b><a ",
    "sounds that never close": "[sound:",
    "accents on one letter": "\u0316\u0301",
    "spaces": " ",
}


def seconds(unit, size):
    data = bytearray(START.encode())
    for n in count():
        if len(data) + len(piece := unit.format(n=n).encode()) > size:
            break
        data += piece
    started = time.process_time()
    with suppress(Refused):
        read_file(bytes(data), "list.txt")
    return time.process_time() - started


def main():
    largest = int(sys.argv[1]) * 1024 if sys.argv[1:] else MOST_BYTES
    read_file((START + "niño,child").encode("cp1252"), "warm-up.txt")
    print(
        f"| File | Seconds for {largest // 1024} KiB | Times those for an eighth |\n|---|---|---|"
    )
    for name, unit in FILES.items():
        small, large = seconds(unit, largest // 8), seconds(unit, largest)
        print(f"| {name} | {large:.2f} | {large / max(small, 1e-6):.1f} |")


if __name__ == "__main__":
    main()
