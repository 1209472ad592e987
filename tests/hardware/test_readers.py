"""The readers on the Pi's own buses, over simulated chips."""

import importlib
import sys
from contextlib import closing, contextmanager
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from companion.config import load_config
from hardware.parts import Parts
from hardware.rc522 import Chip, Garbled, crc
from hardware.virtual.machine import VirtualSpi
from hardware.virtual.rc522 import VirtualRc522
from tests.support.clock import wait_until
from tests.support.outside import missing

UIDS = ["9EB36E66", "047BCB51962280", "0102030405060708090A"]


@contextmanager
def readers(*names):
    scans = []
    with closing(Parts(load_config(None, names), virtual=True)) as parts:
        parts.start_the_rest(print, scans.append)
        wait_until(lambda: all(parts.health()[name].status == "working" for name in names))
        yield parts, parts.simulation.simulators, scans


def on_spi(simulated):
    spi = VirtualSpi({"spidev0.0": simulated.transfer})
    spi.open(0, 0)
    spi.max_speed_hz = 1_000_000
    return spi


@pytest.fixture
def rc522(monkeypatch):
    monkeypatch.setattr("hardware.rc522.time.sleep", lambda seconds: None)
    simulated = VirtualRc522(version=0x12)  # a clone's
    chip = Chip(on_spi(simulated))
    chip.set_up()
    return simulated, chip


def test_readers_work_at_once_and_give_the_same_uids():
    with readers("rc522", "pn532", "pico") as (_, simulators, scans):
        for name in ("rc522", "pn532", "pico"):
            for uid in (*UIDS, "08A1B2C3"):
                simulators[name].scan(uid)
        assert scans == UIDS * 3


def test_an_rc522_that_loses_a_wire_or_its_power_is_told_of_and_scans_nothing_again():
    with readers("rc522") as (parts, simulators, scans):
        chip = simulators["rc522"].chip
        wait_until(lambda: chip.polls > 3)
        chip.tag = bytes.fromhex(UIDS[1])
        wait_until(lambda: scans)
        chip.unplugged = 0xFF
        wait_until(lambda: parts.health()["reader"].why == "no RC522 answers")
        assert parts.fitted().failing == {"reader"}
        chip.power_cycle()
        chip.unplugged, sightings = None, chip.sightings
        wait_until(lambda: chip.sightings > sightings + 2)
        assert (scans, parts.health()["rc522"].status) == (UIDS[1:2], "working")


def test_a_serial_pn532_survives_noise_silence_and_a_pulled_adapter():
    with readers("pn532") as (parts, simulators, scans):
        reader = simulators["pn532"]
        reader.noise = b"\x13\x00\xff\x07\x00"
        reader.scan(UIDS[0])
        reader.chip.hung = True
        wait_until(lambda: "stopped answering" in parts.health()["pn532"].why)
        reader.chip.hung = False
        reader.unplug()
        wait_until(lambda: "is not there" in parts.health()["pn532"].why)
        reader.plug_in()
        wait_until(lambda: parts.health()["pn532"].status == "working")
        reader.scan(UIDS[1])
        assert scans == UIDS[:2]


@pytest.mark.parametrize("bit", [0, 6, 7, 8, 23, 31, 40, 55])
def test_two_tags_on_an_rc522_are_both_read_wherever_they_differ(rc522, bit):
    simulated, chip = rc522
    simulated.tag = bytes.fromhex(UIDS[1])
    differing = (int.from_bytes(simulated.tag, "little") ^ 1 << bit).to_bytes(7, "little")
    for simulated.other_tag in (differing, bytes.fromhex(UIDS[0])):
        assert sorted(chip.uids()) == sorted([simulated.tag, simulated.other_tag])


def test_noise_on_the_rc522s_wires_invents_no_uid(rc522):
    simulated, chip = rc522
    simulated.tag, simulated.noise = bytes.fromhex(UIDS[1]), 0.03
    found = []
    for _ in range(300):
        try:
            found += chip.uids()
        except Garbled:
            found.append(None)
    assert set(found) == {simulated.tag, None}


def test_the_crc_is_the_standards():
    assert crc(b"\x50\x00") == b"\x57\xcd"  # every HLTA ends so


def test_another_program_reads_the_simulated_rc522(monkeypatch):
    simulated = VirtualRc522()
    spi = VirtualSpi({"spidev0.0": simulated.transfer})
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: spi))
    for name in ("RPi", "RPi.GPIO"):
        monkeypatch.setitem(sys.modules, name, Mock())
    try:
        theirs = importlib.import_module("mfrc522").MFRC522()
    except ImportError:
        missing("mfrc522", "pip install --no-deps mfrc522")
    assert theirs.MFRC522_Request(theirs.PICC_REQIDL)[0] != theirs.MI_OK
    for uid, first_level, sak in ((UIDS[0], UIDS[0], 8), (UIDS[1], "88047BCB", 4)):
        simulated.tag = bytes.fromhex(uid)
        assert theirs.MFRC522_Request(theirs.PICC_REQIDL)[0] == theirs.MI_OK
        _, part = theirs.MFRC522_Anticoll()
        assert bytes(part[:4]).hex().upper() == first_level
        assert theirs.MFRC522_SelectTag(part) == sak
