"""The path that a real console takes, over stand-ins for lgpio and the I2C bus.

As a program it is `companion`, and prints at the end how the buzzer and the display were left.
"""

import json
import sys

import gpiozero.pins.local
import pytest

import hardware.gpio
import hardware.inputs
import hardware.machine
import hardware.pico.link
from hardware.config import BuzzerConfig, DisplayConfig
from hardware.virtual.oled import VirtualOled
from tests.support.gpio_libraries import Lgpio


class StandInPi:
    def __init__(self, patch):
        self.lgpio = Lgpio()
        self.oled = VirtualOled(DisplayConfig())
        self.ports = []
        patch.setitem(sys.modules, "lgpio", self.lgpio)
        patch.setitem(sys.modules, "RPi", None)
        patch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: 0x902120)
        patch.setattr(hardware.gpio, "is_raspberry_pi", lambda root=None: True)
        patch.setattr(hardware.gpio, "header_chip", lambda root: 0)
        patch.setattr(hardware.machine, "SMBus", self.oled.open_bus)
        patch.setattr(hardware.machine.Machine, "input_paths", lambda machine: [])
        patch.setattr(hardware.inputs.Inputs, "_claim_from_kernel", lambda inputs, pin: False)
        patch.setattr(hardware.pico.link, "find_picos", lambda: self.ports)

    def left(self):
        pin = BuzzerConfig().pin
        return {
            "pitches": self.lgpio.pitches,
            "pwm": self.lgpio.pwm.get(pin),
            "level": self.lgpio.levels.get(pin),
            "glass lit": any(self.oled.frame()),
        }


if __name__ == "__main__":
    from companion.cli import main

    pi = StandInPi(pytest.MonkeyPatch())
    try:
        main()
    finally:
        print(json.dumps(pi.left()))
