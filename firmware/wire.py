"""Checksummed lines, for both ends of the USB link. See docs/builders/firmware.md."""

from binascii import crc32

PROTOCOL = 1
VERSION = "1.1"
MAX_LINE = 128


def checksum(data: bytes | bytearray) -> str:
    return f"{crc32(data) & 0xFFFFFFFF:08x}"


def line(*words: object) -> bytes:
    body = " ".join([str(word) for word in words]).encode()
    return body + b"*" + checksum(body).encode() + b"\n"


class Lines:
    """Gathers bytes into lines, and drops whatever is not a whole, correct one."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[list[str]]:
        """The words of each line that these bytes complete."""
        parts = (self._rest + data).split(b"\n")
        # One byte past the limit is enough to know later that the line was too long.
        self._rest = parts.pop()[: MAX_LINE + 1]
        return [words for words in map(_words, parts) if words]


def _words(raw: bytes) -> list[str]:
    if len(raw) > MAX_LINE:
        return []
    raw = raw.strip(b"\r")
    body = raw[:-9]
    if not body or raw[-9:] != b"*" + checksum(body).encode():
        return []
    return body.decode().split() if min(body) >= 32 and max(body) < 127 else []
