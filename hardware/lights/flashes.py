"""The flash limit. It is the last step before the strip, so it covers every cause."""

from hardware.lights.picture import OFF, Pixel

_REST = 0.36  # over a third of a second, with room for a frame that is shown late


class FlashGuard:
    """Lets an LED dim at any time, but brighten again only after a rest."""

    def __init__(self, leds: int) -> None:
        self.holding = False  # some LED has yet to catch up
        self._shown = [OFF] * leds
        self._rose_at = [float("-inf")] * leds
        self._fell = [False] * leds

    def calmed(self, pixels: list[Pixel], now: float) -> list[Pixel]:
        self.holding = False
        for led, (old, new) in enumerate(zip(self._shown, pixels, strict=True)):
            if old == new:
                continue
            change = _luminance(new) - _luminance(old)
            if change < 0:
                self._fell[led] = True
            elif (self._fell[led] or change == 0) and now - self._rose_at[led] < _REST:
                self.holding = True
                continue
            else:
                self._rose_at[led], self._fell[led] = now, False
            self._shown[led] = new
        return list(self._shown)


def _luminance(pixel: Pixel) -> int:
    return 2126 * pixel[0] + 7152 * pixel[1] + 722 * pixel[2]
