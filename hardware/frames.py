"""Pictures as the OLED holds them: byte `page * 128 + x` is eight pixels, bit 0 topmost."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image

WIDTH = 128
HEIGHT = 64
PAGES = HEIGHT // 8
FRAME_BYTES = WIDTH * PAGES
DARK = bytes(FRAME_BYTES)

_UPSIDE_DOWN = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
# A window costs eight bytes and a pause on the wire, so a short gap is cheaper sent than skipped.
_CHANGED_RUN = re.compile(rb"[^\0]+(?:\0{1,12}[^\0]+)*")


def turned(frame: bytes) -> bytes:
    """The picture turned by 180 degrees."""
    return frame[::-1].translate(_UPSIDE_DOWN)


def changed_windows(old: bytes | None, new: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The (page, column, bytes) to write over `old` to get `new`. None is an unknown picture."""
    for page in range(PAGES):
        span = slice(page * WIDTH, (page + 1) * WIDTH)
        row = new[span]
        if old is None:
            yield page, 0, row
        elif old[span] != row:
            difference = (int.from_bytes(old[span]) ^ int.from_bytes(row)).to_bytes(WIDTH)
            for run in _CHANGED_RUN.finditer(difference):
                yield page, run.start(), row[run.start() : run.end()]


@lru_cache(maxsize=1)  # a page asks again with each frame of the lights
def png(frame: bytes) -> bytes:
    columns = b"".join(frame[x::WIDTH] for x in range(WIDTH))
    image = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R", PAGES)
    file = io.BytesIO()
    image.transpose(Image.Transpose.TRANSPOSE).save(file, "PNG")
    return file.getvalue()
