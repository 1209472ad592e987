"""Shows a step of the kit's install on HDMI and on an I2C display.

It runs before anything is installed, so it has only the standard library, and the pictures that
tools/kit.py drew. It does not know the display's chip, and uses what all three understand.
"""

import fcntl
import json
import os
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

# A terminal of its own, since the login prompt would wipe the first one.
TERMINAL, COME_FORWARD = "/dev/tty12", b"\x1b[12;12]"
I2C_SLAVE = 0x0703
ADDRESSES = (0x3C, 0x3D)
# The usual set-up of a 128x64 panel, then its charge pump, then addressing by pages.
SET_UP = bytes.fromhex("d580 a83f d300 40 a1 c8 da12 817f a4 a6 8d14 2002")
SWITCH_ON = b"\xaf"


def messages(frame: bytes) -> list[bytes]:
    """An SH1106 has four more columns. The others wrap them onto the picture's empty margin."""
    writes = [b"\x00" + SET_UP]
    for page in range(8):
        writes.append(bytes([0x00, 0xB0 + page, 0x00, 0x10]))
        writes.append(b"\x40" + frame[128 * page : 128 * (page + 1)] + bytes(4))
    return [*writes, b"\x00" + SWITCH_ON]


def show(step: str) -> None:
    screen = json.loads(Path(__file__).with_name("progress.json").read_bytes())[step]
    # The console's font may lack the accents.
    line = unicodedata.normalize("NFKD", screen["text"]).encode("ascii", "ignore")
    with suppress(OSError), open(os.open(TERMINAL, os.O_WRONLY | os.O_NOCTTY), "wb") as hdmi:
        hdmi.write(COME_FORWARD + b"\x1b[2J\x1b[3;3H\x1b[1m" + line + b"\x1b[0m\r\n")
    for address in ADDRESSES:
        with suppress(OSError), open("/dev/i2c-1", "r+b", buffering=0) as bus:
            fcntl.ioctl(bus, I2C_SLAVE, address)
            for message in messages(bytes.fromhex(screen["frame"])):
                bus.write(message)
            return


if __name__ == "__main__":
    show(sys.argv[1])
