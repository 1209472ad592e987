"""The front panel without the hardware: buttons to press, and a buzzer to hear."""

import threading
import time

from gpiozero import Factory

from hardware.buttons import ButtonsConfig
from hardware.config import Build
from hardware.contact import CONFIRM_SECONDS, Switches
from hardware.part import NoAnswer
from hardware.virtual.machine import PATIENCE, VirtualMachine
from hardware.virtual.pins import VirtualBuzzer, VirtualPin


class VirtualButtons:
    def __init__(self, config: ButtonsConfig, factory: Factory) -> None:
        self._finger = threading.Lock()
        self._pins: dict[str, VirtualPin] = {
            key: factory.pin(pin) for key, pin in config.pins.by_key().items()
        }

    def down(self, key: str, bounces: int = 0) -> None:
        for closed in (True, False) * bounces + (True,):
            self._pins[key].switch(closed)

    def up(self, key: str, bounces: int = 0, lost: bool = False) -> None:
        """A `lost` release gives no edge."""
        for closed in (False, True) * bounces + (False,):
            self._pins[key].switch(closed, edge=not lost)

    def press(self, buttons: Switches, key: str, hold: bool = False) -> None:
        """Press a key, and return once the started driver has reported it. Only `ok` is held."""
        with self._finger:
            self.up(key)
            if not buttons.wait_at_rest(key, PATIENCE):
                raise NoAnswer(f"Button {key} did not come to rest.")
            before = buttons.presses(key)
            self.down(key)
            if not hold:
                time.sleep(2 * CONFIRM_SECONDS)
                self.up(key)  # so soon that a busy machine cannot stretch it into a hold
            reported = buttons.wait_pressed(key, before, PATIENCE)
            self.up(key)
            if not reported:
                raise NoAnswer(f"Button {key} was not reported.")


def buttons(build: Build, machine: VirtualMachine) -> VirtualButtons:
    return VirtualButtons(build.buttons, machine.factory)


def buzzer(build: Build, machine: VirtualMachine) -> VirtualBuzzer:
    pin = machine.factory.pin(build.buzzer.pin)
    return VirtualBuzzer(pin, build.buzzer.kind == "active", machine.when_seen)
