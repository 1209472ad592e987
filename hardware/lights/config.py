"""The [lights] section of the config: how the LEDs are chained, on a Pico or on the Pi."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from firmware.power import USB_MA, least_milliamps

COUNTER_LEDS = 8
DIAL_LEDS = 16
MAX_DIALS = 16

Direction = Literal["clockwise", "anticlockwise"]


class LightsConfig(Struct, frozen=True, forbid_unknown_fields=True):
    """How the LEDs are chained. A ring's LEDs are numbered from 1, as the data passes them."""

    layout: Literal["rings", "matrix"] = "rings"
    dials: int = MAX_DIALS
    milliamps: int = USB_MA
    counter: Literal["first", "last"] = "first"
    counter_start: int = 1
    counter_direction: Direction = "clockwise"
    dial_start: int = 1
    dial_direction: Direction = "clockwise"
    corner: Literal["top-left", "top-right", "bottom-left", "bottom-right"] = "top-left"
    serpentine: bool = True

    def __post_init__(self) -> None:
        _within("dials", self.dials, 0, MAX_DIALS)
        _within("counter_start", self.counter_start, 1, COUNTER_LEDS)
        _within("dial_start", self.dial_start, 1, DIAL_LEDS)
        _within("milliamps", self.milliamps, least_milliamps(self.leds), 20_000)

    @property
    def leds(self) -> int:
        """The length of the chain. A matrix's unused rows are in it too."""
        return COUNTER_LEDS + DIAL_LEDS * (MAX_DIALS if self.layout == "matrix" else self.dials)

    @property
    def own_supply(self) -> bool:
        return self.milliamps > USB_MA

    def remarks(self) -> Iterator[str]:
        """For the wiring guide."""
        chain = [f"the turn counter ({COUNTER_LEDS} LEDs)"]
        if self.layout == "matrix":
            chain.append(f"the 16x16 matrix, entered {self.corner.replace('-', ' ')}")
        elif self.dials:
            dials = f"dials 1 to {self.dials}" if self.dials > 1 else "dial 1"
            chain.append(f"{dials} ({DIAL_LEDS} LEDs a ring)")
        order = ", then ".join(chain if self.counter == "first" else reversed(chain))
        yield f"Chain the lights from DOUT to DIN: {order}."
        if self.own_supply:
            amps = f"{self.milliamps / 1000:g} A"
            yield f"The lights take 5V from a fused supply of {amps} or more, never from the board."
            yield "Join that supply's ground to the board's."


def _within(key: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise ValueError(f"lights.{key} must be from {least} to {most}, not {value}")
