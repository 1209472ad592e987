"""Moved to hardware.lights.picture."""

from hardware.lights.picture import Leds, Picture, leds

__all__ = ["Leds", "Picture", "leds"]
