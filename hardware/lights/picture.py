"""From a scene to the counts that each LED shows, within the supply's current."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Protocol, TypedDict

from firmware.power import budget
from hardware.lights.config import COUNTER_LEDS, DIAL_LEDS, LightsConfig

Light = tuple[float, float, float]
"""Red, green and blue as amounts of light. An ordinary lit LED's sum to 1, the brightest's to 3."""
Frame = Sequence[Sequence[Light]]
"""The counter's LEDs, then each dial's. Any that are left out are dark."""
Pixel = tuple[int, int, int]

OFF: Pixel = (0, 0, 0)
GAMMA = 2.2
_DIMMEST = 3  # counts for an ordinary LED; with fewer, colours and pulses run together
_BRIGHTEST = 85


class Scene(Protocol):
    def frame(self, now: float) -> Frame: ...

    def moving(self, now: float) -> bool:
        """Whether a later frame may differ from this moment's."""

    def peaks(self) -> Iterable[Frame]:
        """Frames that between them need as much current as any other."""


class Leds(TypedDict):
    turn: list[list[int]]
    dials: list[list[list[int]]]


class Picture:
    """A scene at one brightness. It is scaled once, so steady LEDs stay so while others pulse."""

    def __init__(self, scene: Scene, brightness: float, lights: LightsConfig) -> None:
        self.scene = scene
        self._sizes = [COUNTER_LEDS] + [DIAL_LEDS] * lights.dials
        most = self._most_gain(lights)
        least = min(most, _DIMMEST)
        self._gain = round(least + (most - least) * min(1.0, max(0.0, brightness)) ** GAMMA)

    def pixels(self, now: float) -> list[Pixel]:
        """The counter's, then each dial's."""
        lights = self._fitted(self.scene.frame(now))
        counts = {light: _counts(light, self._gain) for light in set(lights)}
        return [counts[light] for light in lights]

    def _fitted(self, frame: Frame) -> list[Light]:
        lights: list[Light] = []
        for index, size in enumerate(self._sizes):
            row = frame[index][:size] if index < len(frame) else ()
            lights += [*row, *[OFF] * (size - len(row))]
        return lights

    def _most_gain(self, lights: LightsConfig) -> int:
        allowed = budget(lights.leds, lights.milliamps)
        # Scaled as if at least half were lit, or every move would change the others' brightness.
        gain = max(_DIMMEST, min(_BRIGHTEST, 2 * allowed // sum(self._sizes)))
        for peak in self.scene.peaks():
            tally = Counter(self._fitted(peak)).items()
            while gain > 1 and sum(sum(_counts(c, gain)) * n for c, n in tally) > allowed:
                gain -= 1
        return gain


def _counts(light: Light, gain: int) -> Pixel:
    red, green, blue = (min(255, max(1, round(part * gain))) if part > 0 else 0 for part in light)
    return red, green, blue


def grouped(pixels: Sequence[Pixel]) -> Leds:
    listed = [list(pixel) for pixel in pixels]
    starts = range(COUNTER_LEDS, len(listed), DIAL_LEDS)
    return {"turn": listed[:COUNTER_LEDS], "dials": [listed[i : i + DIAL_LEDS] for i in starts]}


def leds(scene: Scene, now: float, brightness: float, lights: LightsConfig) -> Leds:
    """What the LEDs would show, for a table that has none."""
    return grouped(Picture(scene, brightness, lights).pixels(now))
