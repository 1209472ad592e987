"""Makes MicroPython's Unix port behave as a Pico does: main.py, Ctrl-C, and both kinds of REPL.

The working directory is the flash, and stdin and stdout are the USB port.
"""

import os
import select
import sys

import machine

RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
say = sys.stdout.buffer.write


class Usb:
    """The firmware's `sys` and `select`, with a stdin on which 0x03 interrupts."""

    POLLIN = select.POLLIN

    def __init__(self):
        self.stdin = self.buffer = self
        self.stdout = sys.stdout
        self.print_exception = sys.print_exception
        self._poll = select.poll()

    def read(self, size):
        data = sys.stdin.buffer.read(size)
        if b"\x03" in data:
            raise KeyboardInterrupt
        return data

    def register(self, _, events):
        self._poll.register(sys.stdin.buffer, events)

    def poll(self, *timeout):
        return self._poll.poll(*timeout) if timeout else self


def boot():
    while "main.py" in os.listdir():
        for name in [name for name in sys.modules if name.startswith("firmware")]:
            del sys.modules[name]
        try:
            with open("main.py") as file:
                source = file.read()
            if "firmware" in source:
                import firmware.main

                firmware.main.sys = firmware.main.select = Usb()
            exec(source, {})
        except machine.Reset:
            continue
        except (Exception, KeyboardInterrupt) as error:
            sys.print_exception(error, sys.stderr)
        break
    say(b"\r\n>>> ")


def raw_repl():
    assert not machine.WDT.armed, "the watchdog would cut this short"
    names, code = {}, b""
    say(RAW_BANNER)
    while (key := sys.stdin.buffer.read(1)) != b"\x02":
        if key == b"\x01":
            say(b"R\x00" if code == b"\x05A" else RAW_BANNER)
        elif key == b"\x04" and not code:
            say(b"OK\r\nMPY: soft reboot\r\n" + RAW_BANNER)
        elif key == b"\x04":
            say(b"OK")
            try:
                exec(code, names)
                say(b"\x04")
            except Exception as error:
                say(b"\x04")
                sys.print_exception(error)
            say(b"\x04>")
        code = b"" if key in b"\x01\x03\x04" else code + key


sys.path.insert(0, "")
boot()
typed = False
while key := sys.stdin.buffer.read(1):
    if key == b"\x01" and not typed:
        raw_repl()
        say(b"\r\n>>> ")
    elif key == b"\x04" and not typed:
        boot()
    elif key in b"\r\x03" or (key == b"\x02" and not typed):
        typed = False
        say(b"\r\n>>> ")
    elif key >= b" ":
        typed = True
        say(key)
