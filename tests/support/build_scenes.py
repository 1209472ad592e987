"""Screens that only some builds show."""

from hardware.keypad import FACES
from hardware.usb.driver import Usb
from tests.support.gallery import FULL, MIDWAY, at

PADS = (Usb.faces, *FACES.values())
ALL_KEYS = "0123456789 left right ok back"


def plain(seated):
    """The build with no soldering: a USB pad and a display."""
    gone = dict.fromkeys(("pico", "lights", "reader", "buzzer"), "absent")
    return seated.with_host(statuses=seated.host.statuses | gone, faces=Usb.faces)


def crowded(count, first=11, turn=2):
    """That many open events, of every age and with up to 28 points."""
    numbers = range(first, first + count)
    lines = [f"add {n} {n * 7 % 28 + 1}\nset age {n} {n % 4}\n" for n in numbers]
    header = "players: 3\nrules: 3 4 10 11 12\nslots: 16\nset due 0\n"
    return plain(at(header + "".join(lines) + f"set turn {turn}\n"))


def counter_alone():
    seated = at(MIDWAY).with_host(dials=0).keys("hold").choose("Settings", "Self-test")
    return seated.keys(f"{ALL_KEYS} ok")


BUILDS = (
    lambda: plain(at(FULL)),
    lambda: crowded(3).keys("4 ok"),
    lambda: crowded(8, turn=1).wait(6),
    *(lambda count=count: crowded(count).wait(6) for count in (9, 12, 16)),
    lambda: crowded(14, first=980).wait(6),
    counter_alone,
)
