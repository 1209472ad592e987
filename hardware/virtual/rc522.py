"""A simulated RC522, with tags that follow ISO 14443-3. It shares no code with the driver."""

import random
from binascii import crc_hqx
from functools import reduce
from operator import xor

from hardware.config import Build
from hardware.virtual.machine import VirtualMachine
from hardware.virtual.readers import Hand

_AT_RESET = {0x01: 0x20, 0x04: 0x14, 0x0E: 0x80, 0x11: 0x3F, 0x14: 0x80}
_Bits = list[int]


def _bits(data: bytes) -> _Bits:
    return [byte >> place & 1 for byte in data for place in range(8)]


def _bytes(bits: _Bits) -> bytes:
    return sum(bit << place for place, bit in enumerate(bits)).to_bytes(
        -(-len(bits) // 8), "little"
    )


def _crc(data: bytes, preset: int = 0x6363) -> bytes:
    """CRC_A is the CCITT's, with every bit order reversed."""
    mirrored = bytes(int(f"{byte:08b}"[::-1], 2) for byte in data)
    value = crc_hqx(mirrored, int(f"{preset:016b}"[::-1], 2))
    return int(f"{value:016b}"[::-1], 2).to_bytes(2, "little")


class _Tag:
    def __init__(self, uid: bytes) -> None:
        self.state = "idle"
        self._level = 0
        self._parts = [b"\x88" + uid[at : at + 3] for at in range(0, len(uid) - 4, 3)] + [uid[-4:]]

    def hear(self, bits: _Bits) -> _Bits | None:
        data = _bytes(bits)
        if len(bits) == 7 and (self.state, data[0]) in {
            ("idle", 0x26),
            ("idle", 0x52),
            ("halt", 0x52),
        }:
            self.state, self._level = "ready", 0
            return _bits(bytes((len(self._parts) - 1 << 6 | 4, 0)))
        if self.state == "ready" and len(bits) >= 16 and data[0] == 0x93 + 2 * self._level:
            part = self._parts[self._level]
            part += bytes([reduce(xor, part)])
            if data[1] != 0x70 and len(bits) == 8 * (data[1] >> 4) + (data[1] & 7):
                known = bits[16:]
                return _bits(part)[len(known) :] if _bits(part)[: len(known)] == known else None
            if data[2:] == part + _crc(data[:7]):
                self._level += 1
                self.state = "active" if self._level == len(self._parts) else "ready"
                answer = b"\x08" if self.state == "active" else b"\x04"
                return _bits(answer + _crc(answer))
        halts = self.state == "active" and data == b"\x50\0" + _crc(b"\x50\0")
        self.state = "halt" if halts or self.state == "halt" else "idle"
        return None


class VirtualRc522:
    def __init__(self, version: int = 0x92) -> None:
        self.tag: bytes | None = None
        self.other_tag: bytes | None = None
        self.unplugged: int | None = None  # the level, 0 or 255, that MISO then has
        self.noise = 0.0  # the share of the bytes on MISO that have a bit wrong
        self.polls = self.sightings = 0
        self._version = version
        self._dice = random.Random(0)
        self.power_cycle()

    def power_cycle(self) -> None:
        self._registers = dict(_AT_RESET)
        self._fifo = bytearray()
        self._powered: dict[bytes, _Tag] = {}

    def transfer(self, data: bytes, hertz: int) -> bytes:
        if self.unplugged is not None or hertz > 10_000_000:
            return bytes([self.unplugged or 0] * len(data))
        if not data[0] & 0x80:
            for value in data[1:]:
                self._write(data[0] >> 1, value)
            return bytes(len(data))
        read = (self._read(address >> 1 & 0x3F) for address in data[:-1])
        flip = (self._dice.random() < self.noise) << self._dice.randrange(8)
        return bytes([0, *(value ^ flip for value in read)])

    def _read(self, register: int) -> int:
        if register == 0x09:
            return self._fifo.pop(0) if self._fifo else 0
        return {0x0A: len(self._fifo), 0x37: self._version}.get(
            register, self._registers.get(register, 0)
        )

    def _write(self, register: int, value: int) -> None:
        registers = self._registers
        if register == 0x09:
            self._fifo.append(value)
        elif register == 0x0A:
            self._fifo = bytearray() if value & 0x80 else self._fifo
        elif register in (0x04, 0x05):  # the top bit says whether the others are set or cleared
            old = registers.get(register, 0)
            registers[register] = old | value & 0x7F if value & 0x80 else old & ~value
        elif (register, value & 0x0F) == (0x01, 0x0F):
            self.power_cycle()
        else:
            registers[register] = value
            self._act(register, value)

    def _act(self, register: int, value: int) -> None:
        registers = self._registers
        if register == 0x14:
            self._powered = self._powered if value & 3 else {}
            self.polls += bool(value & 3)
        elif (register, value) == (0x01, 0x03):  # CalcCRC
            preset = (0, 0x6363, 0xA671, 0xFFFF)[registers[0x11] & 3]
            registers[0x22], registers[0x21] = _crc(bytes(self._fifo), preset)
            self._fifo.clear()
            registers[0x05] = 0x04
        elif register == 0x0D and value & 0x80 and registers[0x01] == 0x0C:
            self._transceive(last_bits=value & 7, align=value >> 4 & 7)

    def _transceive(self, last_bits: int, align: int) -> None:
        registers, sent = self._registers, _bits(bytes(self._fifo))
        sent = sent[: len(sent) - -last_bits % 8]
        self._fifo.clear()
        heard = registers[0x14] & 3 and registers.get(0x15, 0) & 0x40
        uids = [uid for uid in (self.tag, self.other_tag) if uid and heard]
        self._powered = {uid: self._powered.get(uid) or _Tag(uid) for uid in uids}
        replies = [reply for tag in self._powered.values() if (reply := tag.hear(sent))]
        self.sightings += any(tag.state == "active" for tag in self._powered.values())
        registers[0x06] = 0
        if not replies:
            registers[0x04] |= 0x41 if registers.get(0x2A, 0) & 0x80 else 0x40
            return
        reply = replies[0]
        if differing := [
            n for n, bits in enumerate(zip(*replies, strict=True)) if len(set(bits)) > 1
        ]:
            reply = reply[: differing[0]] + [0] * (len(reply) - differing[0])
            registers[0x06] = 0x08
            registers[0x0E] = registers[0x0E] & 0x80 | (differing[0] + 1) % 32
        self._fifo += _bytes([0] * align + reply)
        registers[0x04] |= 0x60


class Rc522Hand(Hand):
    def __init__(self) -> None:
        self.chip = VirtualRc522()
        super().__init__(self.chip)


def simulate(build: Build, machine: VirtualMachine) -> Rc522Hand:
    hand = Rc522Hand()
    machine.spi_chips[build.rc522.spi] = hand.chip.transfer
    return hand
