"""Where each LED of the counter and the dials sits in the chain."""

from collections.abc import Sequence

from hardware.lights.config import COUNTER_LEDS, DIAL_LEDS, MAX_DIALS, Direction, LightsConfig
from hardware.lights.picture import Pixel


class Layout:
    def __init__(self, lights: LightsConfig) -> None:
        self._leds = lights.leds
        first = lights.counter == "first"
        counter_at, dials_at = (0, COUNTER_LEDS) if first else (lights.leds - COUNTER_LEDS, 0)
        counter = _ring(COUNTER_LEDS, lights.counter_start, lights.counter_direction)
        self._places = [counter_at + place for place in counter]
        for dial in range(lights.dials):
            self._places += [dials_at + place for place in _dial(dial, lights)]

    def chained(self, pixels: Sequence[Pixel]) -> bytes:
        """The strip's bytes: green, red and blue, in the chain's order."""
        strip = bytearray(3 * self._leds)
        for place, (red, green, blue) in zip(self._places, pixels, strict=True):
            strip[3 * place : 3 * place + 3] = green, red, blue
        return bytes(strip)

    def seen(self, strip: bytes) -> list[Pixel]:
        """The counter's pixels, then each dial's."""
        return [(strip[3 * at + 1], strip[3 * at], strip[3 * at + 2]) for at in self._places]


def _ring(size: int, start: int, direction: Direction) -> list[int]:
    step = 1 if direction == "clockwise" else -1
    return [(start - 1 + step * led) % size for led in range(size)]


def _dial(dial: int, lights: LightsConfig) -> list[int]:
    if lights.layout == "rings":
        run, places = dial, _ring(DIAL_LEDS, lights.dial_start, lights.dial_direction)
    else:
        run = dial if lights.corner.startswith("top") else MAX_DIALS - 1 - dial
        leftwards = lights.corner.endswith("right") != (lights.serpentine and run % 2 == 1)
        places = sorted(range(DIAL_LEDS), reverse=leftwards)
    return [run * DIAL_LEDS + place for place in places]
