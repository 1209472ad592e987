"""From a scene to the bytes of a chain of LEDs, whichever driver sends them."""
