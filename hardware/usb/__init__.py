"""USB number pads, keyboards and readers that type: found, told apart and kept from the login."""
