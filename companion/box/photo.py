"""The photo of the owner's board."""

import hashlib
import io

from PIL import Image

from companion.box.faults import Fault
from companion.game.refusals import N_

MAX_PHOTO_BYTES = 2 * 1024 * 1024
MAX_SIDE = 2048


def fingerprint(jpeg: bytes | None) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:16] if jpeg else ""


def require_photo(jpeg: bytes) -> None:
    fault = Fault(
        N_("The photo must be a whole JPEG of at most 2 MB and {side} pixels a side."),
        side=MAX_SIDE,
    )
    if len(jpeg) > MAX_PHOTO_BYTES:
        raise fault
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            if max(image.size) > MAX_SIDE:
                raise fault
            image.draft("L", (1, 1))  # decodes it all, at an eighth of the size
            image.load()
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise fault from error
