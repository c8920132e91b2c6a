"""Writing a palette image as PNG.

Compression is nearly all that a board costs, and Pillow offers no choice of compressor.
ISA-L is several times faster than Pillow's zlib at about the same size.
"""

import struct

from PIL import Image, ImageFile

try:
    from isal.isal_zlib import compressobj, crc32
except ImportError:  # ISA-L has no build for this processor
    from zlib import compressobj, crc32  # type: ignore[assignment]

# With room for a whole board, `tobytes` copies it once, and need not join pieces.
ImageFile.MAXBLOCK = max(ImageFile.MAXBLOCK, 2**20)

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DEPTH, _INDEXED = 8, 3


def png(image: Image.Image) -> bytes:
    # Each row must begin with a zero, for "not filtered". A wider stride ends each with one instead.
    rows = memoryview(image.tobytes("raw", "P", image.width + 1))
    compressor = compressobj(2)
    pixels = compressor.compress(b"\0") + compressor.compress(rows[:-1]) + compressor.flush()
    return b"".join(
        [
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBB3x", image.width, image.height, _DEPTH, _INDEXED)),
            _chunk(b"PLTE", bytes(image.getpalette() or ())),
            _chunk(b"IDAT", pixels),
            _chunk(b"IEND", b""),
        ]
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(kind + data))
