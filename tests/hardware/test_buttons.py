import gc
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hardware.buttons import Buttons, ButtonsConfig
from hardware.health import WORKING
from hardware.part import KEYS, NoAnswer
from hardware.virtual.panel import VirtualButtons
from hardware.virtual.pins import virtual_factory
from tests.support.clock import Clock


class Desk:
    def __init__(self, down_at_start=(), clock=None, **settings):
        config = ButtonsConfig(**settings)
        self.factory = virtual_factory()
        self.panel = VirtualButtons(config, self.factory)
        self.down, self.up = self.panel.down, self.panel.up
        self.clock, self.heard = Clock(), []
        for key in down_at_start:
            self.down(key)
        self.buttons = Buttons(config, self.factory, self.hear, clock or self.clock)

    def hear(self, key, held):
        self.heard.append(f"hold {key}" if held else key)

    def wait(self, milliseconds):
        while milliseconds > 0:
            step = min(milliseconds, 10)
            self.clock.now += step / 1000
            self.buttons.tick()
            milliseconds -= step

    def tap(self, key, milliseconds=60):
        self.down(key)
        self.wait(milliseconds)
        self.up(key)
        self.wait(60)


@pytest.fixture
def desk():
    return Desk()


def test_every_key_reports_its_own_name_even_after_a_collection(desk):
    gc.collect()
    for key in KEYS:
        desk.tap(key)
    assert desk.heard == list(KEYS)
    assert desk.buttons.health() == WORKING


def test_a_digit_reports_within_a_millisecond_and_ok_on_release(desk):
    desk.down("5")
    desk.down("ok")
    desk.wait(1)
    assert desk.heard == ["5"]
    desk.wait(700)
    assert desk.heard == ["5"]
    desk.up("ok")
    desk.wait(1)
    assert desk.heard == ["5", "ok"]


@pytest.mark.parametrize("microseconds", [30, 60, 90, 300])
@pytest.mark.parametrize("edge", [True, False], ids=["by edges", "seen by a read"])
def test_a_glitch_neither_presses_a_button_nor_lets_it_go(desk, microseconds, edge):
    def glitch(pin, closed):
        desk.factory.pin(pin).switch(closed, edge)
        desk.buttons.tick()
        desk.wait(microseconds / 1000)
        desk.factory.pin(pin).switch(not closed, edge)
        desk.wait(40)

    for _ in range(5):
        glitch(16, closed=True)
        glitch(25, closed=True)
    assert desk.heard == []
    desk.down("ok")
    for _ in range(25):
        desk.wait(1)
        glitch(25, closed=False)
    assert desk.heard == ["hold ok"]


def test_edges_that_come_late_and_together_are_judged_by_the_kernels_stamps(desk):
    changed, now = desk.factory.pin(16).when_changed, desk.clock.now
    for down, up in ((-0.5, -0.49994), (-0.3, -0.22)):
        changed(now + down, 0)
        desk.buttons.tick()
        changed(now + up, 1)
        desk.buttons.tick()
    assert desk.heard == ["4"]


def test_holding_ok_reports_once_while_it_is_still_down(desk):
    desk.down("ok")
    desk.wait(810)
    assert desk.heard == ["hold ok"]
    desk.wait(2000)
    desk.up("ok", bounces=3)
    desk.wait(100)
    assert desk.heard == ["hold ok"]


def test_a_late_timer_loses_neither_a_hold_nor_a_tap(desk):
    desk.down("ok")
    desk.clock.now += 1
    desk.up("ok")
    for _ in range(2):
        desk.down("1")
        desk.clock.now += 0.002
        desk.up("1")
        desk.clock.now += 0.1
    desk.buttons.tick()
    assert sorted(desk.heard) == ["1", "1", "hold ok"]


@pytest.mark.parametrize("key", ["4", "ok"])
def test_a_tap_shorter_than_the_debounce_counts(desk, key):
    desk.tap(key, milliseconds=2)
    assert desk.heard == [key]


@pytest.mark.parametrize("key", ["4", "ok"])
def test_a_lost_release_is_found(desk, key):
    for _ in range(2):
        desk.down(key)
        desk.wait(100)
        desk.up(key, lost=True)
        desk.wait(100)
    desk.wait(6000)
    assert desk.heard == [key, key]
    assert desk.buttons.stuck() == ()


def test_a_missed_edge_in_the_bounce_does_not_double_a_press(desk):
    desk.down("4")
    desk.wait(1)
    desk.up("4")
    desk.factory.pin(16).switch(True, edge=False)
    desk.wait(200)
    assert desk.heard == ["4"]


def test_a_worn_contact_that_breaks_in_mid_press_does_not_repeat(desk):
    desk.down("2")
    for _ in range(5):
        desk.wait(100)
        desk.up("2")
        desk.wait(3)
        desk.down("2")
    assert desk.heard == ["2"]


@pytest.mark.parametrize("seed", range(5))
def test_bouncing_chords_give_one_report_a_press(desk, seed):
    dice = random.Random(seed)
    for _ in range(30):
        chord = dice.sample(KEYS, dice.randint(1, 3))
        for first, second in ((desk.down, desk.up), (desk.up, desk.down)):
            for key in chord:
                first(key)
                for _ in range(dice.randint(0, 4)):
                    desk.wait(dice.uniform(0, 2))
                    second(key)
                    desk.wait(dice.uniform(0, 2))
                    first(key)
            desk.wait(dice.uniform(25, 120))
        assert sorted(desk.heard) == sorted(chord)
        desk.heard.clear()


def test_a_stuck_key_is_named_and_neither_repeats_nor_blocks(desk):
    desk.down("9")
    desk.wait(4000)
    assert desk.buttons.stuck() == ()
    desk.wait(2000)
    desk.tap("ok")
    assert desk.heard == ["9", "ok"]
    assert desk.buttons.health().why == "button 9 is stuck (GPIO 22)"
    desk.up("9")
    desk.wait(1)
    assert desk.buttons.health() == WORKING


def test_keys_down_at_power_on_are_stuck_and_press_nothing():
    desk = Desk(down_at_start=["1", "ok"])
    desk.wait(2000)
    assert desk.buttons.stuck() == ("1", "ok")
    desk.up("1", bounces=2)
    desk.up("ok", bounces=2)
    desk.wait(50)
    assert desk.heard == []
    desk.tap("ok")
    assert desk.heard == ["ok"]


def test_a_handler_that_raises_is_logged_and_survived(desk, caplog):
    desk.heard = None
    desk.tap("1")
    desk.heard = []
    desk.tap("1")
    assert desk.heard == ["1"]
    assert "The press of 1 was not handled" in caplog.text


def test_a_pins_history_does_not_grow(desk):
    desk.down("0", bounces=500)
    assert len(desk.factory.pin(5).states) <= 16


def test_presses_from_many_threads_each_arrive_once():
    desk = Desk(clock=time.monotonic, debounce_seconds=0.002, hold_seconds=4)
    desk.buttons.start()
    keys = ["1", "1", "ok", "ok", "back"] * 10
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: desk.panel.press(desk.buttons, key), keys))
    desk.buttons.close()
    assert sorted(desk.heard) == sorted(keys)


def test_a_press_returns_once_reported_and_fails_once_closed():
    desk = Desk(clock=time.monotonic, hold_seconds=0.2)
    desk.buttons.start()
    desk.panel.press(desk.buttons, "ok", hold=True)
    assert desk.heard == ["hold ok"]
    desk.panel.press(desk.buttons, "3", hold=True)
    assert desk.heard == ["hold ok", "3"]
    desk.buttons.close()
    with pytest.raises(NoAnswer):
        desk.panel.press(desk.buttons, "4")
    assert desk.heard == ["hold ok", "3"]
