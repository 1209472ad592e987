import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware import pn532, wire
from tests.support.pico import Bench, linked_bench

TAG = "9EB36E66"
OTHER = "047BCB51962280"
CAPTURE = bytes.fromhex("0000FF0FF1 D54B01010044 00 07 047BCB51962280 C000")
WAKE_UP = "5555" + "00" * 14 + "0000FF03FDD414011700"
FEW_RETRIES = "0000FF06FAD43205000102F200"
POLL = "0000FF04FCD44A0100E100"
ACK = "0000FF00FF00"


def lay(bench, uid, ms, pi=True):
    bench.chip.tag = uid and bytes.fromhex(uid)
    return bench.run(ms, pi)


def status(bench):
    bench.show(bytes(72))
    bench.run(100)
    return [words for words in bench.said if words[0] == "shown"][-1][1]


def test_it_sends_the_known_frames():
    assert linked_bench().uart_log[:4] == [WAKE_UP, FEW_RETRIES, POLL, POLL]


@pytest.mark.parametrize("uid", [TAG, OTHER, "0102030405060708090A", "08112233445566", "00FF00FF"])
def test_a_resting_tag_is_one_scan_and_laid_again_a_second(uid):
    bench = linked_bench()
    assert lay(bench, uid, 10_000) == [uid]
    assert lay(bench, None, 1700) + lay(bench, uid, 200) == [uid]


def test_a_wobbling_tag_is_one_scan():
    bench = linked_bench()
    scans = [lay(bench, TAG, 100) + lay(bench, None, gap) for gap in (80, 800, 160, 1200, 80)]
    assert scans == [[TAG], [], [], [], []]


def test_two_tags_that_take_turns_are_one_scan_each():
    bench = linked_bench()
    assert [uid for each in [TAG, OTHER] * 9 for uid in lay(bench, each, 100)] == [TAG, OTHER]


@pytest.mark.parametrize("seed", range(5))
def test_two_resting_tags_are_one_scan_each_whichever_answers(seed):
    bench, dice = linked_bench(), random.Random(seed)
    scans = lay(bench, TAG, 200) + lay(bench, OTHER, 1500) + lay(bench, TAG, 200)
    for _ in range(30):
        scans += lay(bench, dice.choice([TAG, OTHER]), dice.choice([100, 1000, 3000]))
        scans += lay(bench, None, dice.choice([0, 200]))
    assert scans == [TAG, OTHER]


def test_tags_that_are_laid_in_turn_are_each_scanned():
    bench, laid = linked_bench(), [TAG, OTHER, TAG, OTHER]
    assert [uid for each in laid for uid in lay(bench, each, 300) + lay(bench, None, 900)] == laid


def test_a_forgotten_tag_does_not_block_another_for_good():
    bench = linked_bench()
    scans = lay(bench, TAG, 300) + lay(bench, OTHER, 61_000) + lay(bench, TAG, 300)
    assert scans == [TAG, OTHER, TAG]


def test_a_phone_is_ignored():
    assert lay(linked_bench(), "08A1B2C3", 1000) == []


def test_a_tag_that_lay_there_through_a_reboot_is_not_scanned_again():
    bench = Bench(tag=bytes.fromhex(TAG))
    bench.tell("setup", 24, 500)
    assert bench.run(2000) == []


def test_a_scan_is_repeated_until_confirmed_but_not_kept_for_a_silent_pi():
    bench = linked_bench()
    assert len(lay(bench, TAG, 1000, pi=False)) > 2
    assert {words[1] for words in bench.said if words[0] == "tag"} == {"1"}
    bench.run(4000, pi=False)
    lay(bench, OTHER, 200, pi=False)
    bench.tell("setup", 24, 500)
    assert bench.run(1000) == []


def test_a_hung_reader_is_cancelled_told_of_and_restarted_with_no_second_scan():
    bench = linked_bench()
    assert lay(bench, TAG, 200) == [TAG]
    bench.chip.hung = True
    bench.uart_log.clear()
    bench.run(3000)
    assert bench.uart_log[:3] == [POLL, ACK, WAKE_UP]
    assert status(bench) == "hung"
    bench.chip.hung = False
    assert bench.run(1000) == []
    assert status(bench) == "working"
    assert lay(bench, OTHER, 200) == [OTHER]


def test_a_reader_that_lost_its_settings_gets_them_again():
    bench = linked_bench()
    bench.chip.power_cycle()
    bench.chip.write(b"\x55")  # awake, so it confirms a poll and then seeks for ever
    bench.uart_log.clear()
    bench.run(600)
    assert bench.uart_log[:5] == [POLL, ACK, WAKE_UP, FEW_RETRIES, POLL]


def test_the_lights_work_without_a_reader():
    bench = Bench()
    bench.chip.hung = True
    bench.tell("setup", 24, 500)
    bench.run(2000)
    bench.show(b"\x01" * 72)
    bench.run(100)
    assert bench.strip.colours == b"\x01" * 72
    assert bench.tell("show", wire.checksum(b"")) == [["stale", "absent"]]


def test_replies_may_come_slowly_and_after_noise():
    bench = linked_bench()
    bench.trickle, bench.noise = True, b"\x13\x00\xff\x07\x00"
    assert lay(bench, OTHER, 1000) == [OTHER]


@pytest.mark.parametrize("reply", ["0000FF01FF7F8100", "0000FFFF0000", "0000FF02FED5151600"])
def test_an_error_a_nack_or_another_commands_reply_restarts_the_reader(reply):
    bench = linked_bench()
    bench.chip.hung, bench.noise = True, bytes.fromhex(ACK + reply)
    bench.uart_log.clear()
    assert bench.run(500) == []
    assert bench.uart_log[:3] == [POLL, ACK, WAKE_UP]
    bench.chip.hung, bench.noise = False, b""
    assert lay(bench, TAG, 1500) == [TAG]


@pytest.mark.parametrize("polls", [300, pytest.param(100_000, marks=pytest.mark.soak)])
def test_a_reader_that_talks_junk_invents_no_scan(polls):
    dice, bench = random.Random(polls), linked_bench()
    pieces = [b"\0\xff", b"\0", b"\xff\x01", pn532.ACK, CAPTURE[:9], CAPTURE[:-3] + b"\1\1"]
    for _ in range(polls):
        bench.noise = b"".join(dice.choices([*pieces, dice.randbytes(9)], k=dice.randrange(6)))
        assert bench.run(80) == []
    bench.noise = b""
    assert lay(bench, TAG, 1500) == [TAG]


def uids(*chunks):
    frames = pn532.Frames()
    found = [pn532.listed_uid(frame) for chunk in chunks for frame in frames.feed(chunk)]
    return [uid.hex().upper() for uid in found if uid]


def test_a_frame_may_be_split_anywhere():
    for cut in range(len(CAPTURE)):
        assert uids(pn532.ACK + CAPTURE[:cut], CAPTURE[cut:]) == [OTHER]


def test_a_frame_with_any_bit_wrong_is_dropped():
    for at in range(1, len(CAPTURE) - 1):
        for bit in range(8):
            broken = CAPTURE[:at] + bytes([CAPTURE[at] ^ 1 << bit]) + CAPTURE[at + 1 :]
            assert uids(broken, CAPTURE) == [OTHER]


def test_the_uid_is_as_long_as_the_reply_says():
    head = "D54B0101034420"
    assert pn532.listed_uid(bytes.fromhex(f"{head}07{OTHER}067577810280")).hex().upper() == OTHER
    assert pn532.listed_uid(bytes.fromhex(f"{head}07{TAG}")) == b""


@settings(deadline=None)
@given(st.lists(st.binary(max_size=300) | st.sampled_from([CAPTURE[:9], b"\0\xff\xff\x01", b"\0"])))
def test_any_bytes_leave_a_bounded_parser_that_finds_the_next_frame(chunks):
    frames = pn532.Frames()
    for chunk in chunks:
        for frame in frames.feed(chunk):
            assert len(pn532.listed_uid(frame)) in (0, 4, 7, 10)
        assert len(frames._rest) < 260
    assert frames.feed(b"\x01" * 260 + CAPTURE)[-1] == CAPTURE[5:-2]
