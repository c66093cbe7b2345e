"""Writes palette pictures as PNG.

With Pillow's writer, compression is most of a board's cost. The ISA-L library is much faster.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes([8, 3, 0, 0, 0])


def encode(indices: Image.Image, palette: bytes) -> bytes:
    # Each row starts with the number of its filter. Cropping past the edge adds a 0: none.
    rows = indices.crop((-1, 0, *indices.size)).tobytes()
    return b"".join(
        [
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">II", *indices.size) + _EIGHT_BIT_PALETTE),
            _chunk(b"PLTE", palette),
            _chunk(b"IDAT", isal_zlib.compress(rows)),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(kind + data)
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
