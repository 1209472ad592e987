"""What the LEDs say, judged on the counts that go to the strip."""

import pytest

from companion.game import replay
from companion.lights import Mode, Show
from companion.lights.patterns import TEST_STEP, TEST_STEPS
from hardware.lights.config import LightsConfig
from hardware.lights.picture import Picture, leds
from tests.support.pico import last_action, opening, show_of
from tests.support.records import RECORDS

LIGHTS = LightsConfig()
MOMENTS = [tick / 20 for tick in range(40)]


def rounds(count):
    draws = (f"draw {20 + n} 5 red\ndraw {40 + n} 5 red\n" for n in range(count))
    return opening() + "".join("pass\n" * 8 + two for two in draws)


def spelt(ring):
    letters = {"000": ".", "100": "r", "110": "y", "010": "g", "001": "b", "111": "w", "101": "v"}
    return "".join(letters["".join(str(min(1, count)) for count in led)] for led in ring)


def dial(show, slot, now=0, brightness=1):
    return leds(show, now, brightness, LIGHTS)["dials"][slot - 1]


def counter(show, now=0):
    return spelt(leds(show, now, 1, LIGHTS)["turn"])


def test_the_counter_shows_the_turn_being_played():
    lit = [counter(show_of(opening() + "pass\n" * turns)).count("y") for turns in range(9)]
    assert lit == [1, 2, 3, 4, 5, 6, 7, 8, 1]


def test_dials_count_points_in_laps():
    show = show_of(opening(3, 12, 13, 24, 30))
    assert [spelt(dial(show, slot)) for slot in (1, 2, 3, 4, 5, 9)] == [
        "rrr.............",
        "yyyyyyyyyyyy....",
        "brrrrrrrrrrr....",
        "bbbbbbbbbbbb....",
        "wwwwwwbbbbbb....",
        "................",
    ]


def test_without_card_colours_points_are_green_and_without_slots_dials_are_dark():
    assert spelt(dial(show_of(opening(2, header="players: 2\nrules: 3 4\n")), 1))[:3] == "gg."
    show = show_of(opening(header="players: 2\nrules: 3\n"), target=1)
    assert {spelt(dial(show, slot)) for slot in range(1, 17)} == {"." * 16}


def test_a_card_ages_and_flips():
    assert [spelt(dial(show_of(rounds(count)), 1)) for count in (1, 2, 3, 4)] == [
        "rrrrr........w..",
        "rrrrr........ww.",
        "rrrrr........www",
        ".v.v.v.v.v.v....",
    ]


@pytest.mark.parametrize("brightness", [0, 1])
def test_only_a_card_in_its_last_round_pulses(brightness):
    show = show_of(rounds(3))
    old, young = ({sum(dial(show, s, now, brightness)[0]) for now in MOMENTS} for s in (1, 9))
    assert max(old) >= 2 * min(old) > 0 and len(young) == 1
    assert show.moving(99)
    assert not show_of(rounds(2)).moving(0)


def test_still_lights_do_not_move():
    show = show_of(rounds(3), 1, 2, Mode.STILL)
    assert not show.moving(0) and len({show.frame(now) for now in MOMENTS}) == 1


@pytest.mark.parametrize("brightness", [0, 1])
def test_target_and_order_each_show_without_colour(brightness):
    def film(target, ordered):
        show = show_of(opening(), target, ordered)
        return tuple(tuple(map(sum, dial(show, 1, now, brightness))) for now in MOMENTS)

    assert len({film(None, None), film(1, None), film(None, 1), film(1, 1)}) == 4
    assert film(1, None)[0][0] >= 2 * film(None, None)[0][0]
    assert film(3, 5) == film(None, None)


def test_a_roll_counts_down():
    show = last_action(opening(9) + "roll 1 4")
    counts = [spelt(dial(show, 1, now)).count("r") for now in MOMENTS]
    assert list(dict.fromkeys(counts)) == [9, 8, 7, 6, 5]
    assert show.moving(0.1) and not show.moving(0.5)


def test_a_solved_event_bursts_green():
    show = last_action(opening(2) + "roll 1 4")
    assert [spelt(dial(show, 1, now)) for now in (0, 0.5)] == ["g" * 12 + "....", "." * 16]


def test_at_a_rounds_end_the_counter_unwinds_and_the_points_bow():
    show = last_action(opening() + "pass\n" * 8)
    assert [counter(show, now).count("y") for now in (0, 0.2, 0.5)] == [8, 4, 1]
    assert dial(show, 1, 0.7)[0] < dial(show, 1, 2)[0]


def test_a_win_and_a_loss_differ_in_shape_and_come_to_rest():
    shapes = []
    for name in ("won", "lost"):
        record = (RECORDS / f"full-game-{name}.txt").read_text()
        show = last_action(record)
        shapes.append([any(led) for led in dial(show, 16, 2)])
        assert not show.moving(6) and show.frame(6) == show_of(record).frame(6)
    assert shapes[0] != shapes[1] and all(map(any, shapes))


def test_an_input_that_changes_nothing_lets_an_effect_run_and_undo_ends_it():
    game = replay(opening(9) + "roll 1 4")
    show = last_action(opening(9) + "roll 1 4")
    assert show.following(game.state, (), None, None, 0.1) == show
    assert not show.following(game.undo().state, (), None, None, 0.1).moving(0.1)


def test_the_self_test_lights_every_led_and_dark_none():
    test = Picture(Show().following(None, (), None, None, 5, Mode.TEST), 1, LIGHTS)
    walk = [test.pixels(5 + (step + 0.5) * TEST_STEP) for step in range(TEST_STEPS)]
    assert [sum(map(any, frame)) for frame in walk[:32]] == [17] * 16 + [16] * 16
    assert all(any(any(frame[led]) for frame in walk[:16]) for led in range(264))
    assert {spelt(frame) for frame in walk[32:]} == {colour * 264 for colour in "rgb"}
    dark = show_of(rounds(3), mode=Mode.DARK)
    assert spelt(Picture(dark, 1, LIGHTS).pixels(0)) == "." * 264 and not dark.moving(0)


def test_slots_past_the_last_dial_are_left_out():
    assert len(leds(show_of(opening()), 0, 1, LightsConfig(dials=4))["dials"]) == 4
