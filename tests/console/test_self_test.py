from companion.console.alerts import PartAlerts
from companion.lights import Mode
from tests.support.clock import wait_until
from tests.support.gallery import MIDWAY, NEW_TAG, at


def test_it_asks_for_each_button_then_shows_a_frame_lights_and_reads_a_tag(console):
    c = console(MIDWAY, tags=True, sound=False).keys("hold").choose("Settings", "Self-test")
    state = c.state
    c.expect("self-test", "button 0").keys("0 2").expect("self-test", "button 1", "That was 2")
    c.keys("12").wait(9).keys("456789 left right ok back").expect("self-test", "frame")
    frame = c.panel.frame()
    assert all(byte & 1 for byte in frame[:128]) and all(byte & 0x80 for byte in frame[-128:])
    assert set(frame[::128] + frame[127::128]) == {0xFF}
    c.keys("ok").expect("self-test", "Each LED")
    assert c.service.outputs.show.mode is Mode.TEST
    c.keys("ok").expect("self-test", "buzzer")
    wait_until(lambda: any(tone.hertz == 2093 for tone in c.panel.tones()))
    c.keys(f"ok @{NEW_TAG}").expect("self-test-result", "Buttons ✗", "No answer: 3", "Lights ✓")
    c.keys("left").expect("self-test-result", "Tag read ✓")
    assert c.state == state


def test_it_reports_a_stuck_button_and_does_not_wait_for_it():
    c = at(MIDWAY).with_host(stuck_keys=("1",)).keys("hold").choose("Settings", "Self-test")
    c.keys("0").expect("self-test", "button 2").keys("23456789 left right ok back ok ok ok ok")
    c.expect("self-test-result", "Stuck: 1")


def test_a_button_held_at_power_on_starts_it_only_if_let_go():
    for seconds, screen in ((3, "self-test"), (60, "turn")):
        c = at(MIDWAY).with_host(stuck_keys=("5",))
        told = PartAlerts(c.d, 16)
        c.wait(0).expect("turn", "Button 5 is down").wait(seconds).with_host(stuck_keys=())
        told.look(c.console)
        c.expect(screen)
