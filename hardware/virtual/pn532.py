"""A simulated PN532 on its UART. It shares no code with the firmware that talks to it."""

_ACK = bytes.fromhex("0000ff00ff00")
_ERROR = bytes.fromhex("0000ff01ff7f8100")
_FOR_EVER = 0xFF
# The two bytes of ATQA and the SAK that go with each length of UID.
_KINDS = {4: bytes.fromhex("000408"), 7: bytes.fromhex("004400"), 10: bytes.fromhex("008400")}


class VirtualPn532:
    def __init__(self) -> None:
        self.tag: bytes | None = None  # the UID of what lies on it
        self.hung = False  # says nothing, as when it is not connected
        self.polls = self.sightings = 0
        self.power_cycle()

    def power_cycle(self) -> None:
        self._awake = False
        self._retries = _FOR_EVER
        self._seeking = False
        self._done_with_tag = False
        self._registers: dict[bytes, int] = {}
        self._in = self._out = self._last = b""

    def read(self) -> bytes:
        if self._seeking and self.tag and not self.hung:
            self._seeking = False
            self._reply(0x4A, self._listing(self.tag))
        out, self._out = self._out, b""
        return out

    def write(self, data: bytes) -> None:
        if self.hung:
            self.power_cycle()  # it will need setting up again
            return
        self._in += data
        if not self._awake:
            _, wake, self._in = self._in.partition(b"\x55")
            self._awake = bool(wake)
        while (start := self._in.find(b"\x00\xff")) >= 0 and self._take(start + 2):
            pass
        if start < 0:
            self._in = self._in[-1:]

    def _take(self, at: int) -> bool:
        """Act on the frame whose length is at this place. False if more of it must come."""
        head = self._in[at : at + 2]
        if len(head) < 2:
            return False
        end = at + 2
        if head == b"\x00\xff":  # ACK cancels
            self._seeking = False
        elif head == b"\xff\x00":  # NACK asks again
            self._out += self._last
        elif sum(head) % 256 == 0:
            end += head[0] + 1
            if end > len(self._in):
                return False
            body = self._in[at + 2 : end]
            if sum(body) % 256 == 0:
                self._out += _ACK
                self._obey(body[:-1])
        self._in = self._in[end:]
        return True

    def _obey(self, body: bytes) -> None:
        self._seeking = False
        answer = self._answer(body[1], body[2:]) if len(body) > 1 and body[0] == 0xD4 else None
        if answer is not None:
            self._reply(body[1], answer)
        elif not self._seeking:
            self._last = _ERROR
            self._out += _ERROR

    def _answer(self, command: int, data: bytes) -> bytes | None:
        match command:
            case 0x00:  # Diagnose: the line test echoes
                return data
            case 0x02:  # GetFirmwareVersion
                return bytes.fromhex("32010607")
            case 0x06:  # ReadRegister
                return bytes(
                    self._registers.get(data[i : i + 2], 0) for i in range(0, len(data), 2)
                )
            case 0x08:  # WriteRegister
                self._registers |= {
                    data[i : i + 2]: data[i + 2] for i in range(0, len(data) - 2, 3)
                }
                return b""
            case 0x12 | 0x14:  # SetParameters, SAMConfiguration
                return b""
            case 0x16:  # PowerDown
                self._awake = False
                return b"\x00"
            case 0x32:  # RFConfiguration
                if len(data) == 4 and data[0] == 5:
                    self._retries = data[3]
                elif data[:1] == b"\x01":  # switching the field starts the tag afresh
                    self._done_with_tag = False
                return b""
            case 0x44:  # InDeselect halts the tag, so that a second can be found
                self._done_with_tag = True
                return b"\x00"
            case 0x52:  # InRelease
                return b"\x00"
            case 0x4A if len(data) >= 2:  # InListPassiveTarget
                self.polls += 1
                tag = self.tag
                if tag and data[1] == 0 and not self._done_with_tag:
                    return self._listing(tag)
                self._seeking = self._retries == _FOR_EVER
                return None if self._seeking else b"\x00"
        return None

    def _listing(self, uid: bytes) -> bytes:
        self.sightings += 1
        return b"\x01\x01" + _KINDS[len(uid)] + bytes([len(uid)]) + uid

    def _reply(self, command: int, data: bytes) -> None:
        body = bytes([0xD5, command + 1]) + data
        size = len(body) % 256
        self._last = bytes([0, 0, 0xFF, size, -size % 256, *body, -sum(body) % 256, 0])
        self._out += self._last


def parse_uid(text: str) -> bytes:
    try:
        uid = bytes.fromhex(text)
    except ValueError:
        uid = b""
    if len(uid) not in _KINDS:
        raise ValueError("A tag's UID is 8, 14 or 20 hexadecimal digits.")
    return uid
