from hypothesis import given, settings
from hypothesis import strategies as st

from firmware import wire
from hardware.lights.config import LightsConfig
from hardware.pico.conversation import Conversation

DARK = bytes(792)
PICO, SHOWN = wire.line("pico", 1, "1.0"), wire.line("shown", "working")


def linked(when_scanned=print):
    talk = Conversation(LightsConfig(), when_scanned, 0)
    talk.hear(PICO)
    talk.say(DARK, 0)
    talk.hear(SHOWN)
    return talk


def said(talk, strip, now):
    return wire.Lines().feed(talk.say(strip, now))


def test_with_nothing_moving_only_a_heartbeat_goes():
    talk, lines = linked(), []
    for tick in range(1, 21):
        lines += said(talk, DARK, tick / 4)
        talk.hear(SHOWN)
    assert lines == [["show", wire.checksum(DARK)]] * 5


def test_only_what_changed_goes_and_one_frame_at_a_time():
    talk, strip = linked(), bytes(300) + b"\1\2\3" + bytes(489)
    assert said(talk, strip, 0.1) == [["set", "100", "010203"], ["show", wire.checksum(strip)]]
    assert said(talk, DARK, 1.2) == []
    assert not talk.unanswered(1.2) and talk.unanswered(2)


def test_a_frame_that_arrived_wrong_is_sent_whole():
    talk = linked()
    talk.hear(wire.line("stale", "working"))
    assert "".join(words[2] for words in said(talk, DARK, 0.1)[:-1]) == DARK.hex()


def test_a_repeated_report_is_one_scan():
    scans = []
    talk = linked(scans.append)
    talk.hear(wire.line("tag", 1, "9EB36E66") * 2 + wire.line("tag", 2, "9EB36E66"))
    assert scans == ["9EB36E66"] * 2
    assert said(talk, DARK, 0) == [["got", "1"], ["got", "1"], ["got", "2"]]


WORDS = st.sampled_from(["pico", "shown", "stale", "tag", "1", "9EB36E66"]) | st.text(max_size=9)


@settings(deadline=None)
@given(st.lists(st.binary() | st.lists(WORDS, max_size=4).map(lambda words: wire.line(*words))))
def test_whatever_the_pico_says_the_link_recovers(chunks):
    scans = []
    talk = linked(scans.append)
    for chunk in chunks:
        talk.hear(chunk)
        talk.say(DARK, 0)
    talk.hear(b"\n" + PICO)
    assert talk.ready
    assert all(len(bytes.fromhex(uid)) in (4, 7, 10) for uid in scans)
