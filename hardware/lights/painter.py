"""Keeps the newest scene, and paints it into a chain's bytes no more often than it has to."""

import logging
import math

from hardware.lights.config import COUNTER_LEDS, DIAL_LEDS, LightsConfig
from hardware.lights.flashes import FlashGuard
from hardware.lights.layout import Layout
from hardware.lights.picture import Picture, Scene

FRAME_TIME = 0.05

log = logging.getLogger(__name__)


class Painter:
    """`want` may be called from any thread, and the rest from the driver's own."""

    def __init__(self, lights: LightsConfig) -> None:
        self.strip = bytes(3 * lights.leds)
        self._lights = lights
        self._layout = Layout(lights)
        self._guard = FlashGuard(COUNTER_LEDS + DIAL_LEDS * lights.dials)
        self._wanted: tuple[Scene, float] | None = None
        self._taken: tuple[Scene, float] | None = None
        self._picture: Picture | None = None
        self._moving = False
        self._painted_at = -math.inf

    def want(self, scene: Scene, brightness: float) -> bool:
        """True if that is a change."""
        if (scene, brightness) == self._wanted:
            return False
        self._wanted = scene, brightness
        return True

    def due(self, now: float) -> float:
        """Seconds until there is a frame to paint."""
        if self._moving or self._wanted is not self._taken:
            return self._painted_at + FRAME_TIME - now
        return math.inf

    def paint(self, now: float) -> None:
        self._painted_at, self._moving = now, False
        try:
            if (wanted := self._wanted) and wanted is not self._taken:
                self._taken = wanted
                self._picture = Picture(*wanted, self._lights)
            if picture := self._picture:
                self.strip = self._layout.chained(self._guard.calmed(picture.pixels(now), now))
                self._moving = self._guard.holding or picture.scene.moving(now)
        except Exception:
            log.exception("A scene could not be drawn")
