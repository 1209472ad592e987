"""Current, flashes and colour blindness, judged on the counts that go to the strip."""

import itertools
import math
import random

import pytest

from companion.game import replay
from companion.lights import Mode, Show
from companion.lights.board import Board, Dial
from companion.lights.palette import RED, YELLOW
from hardware.lights.config import LightsConfig
from hardware.lights.flashes import FlashGuard
from hardware.lights.picture import Picture, grouped
from tests.support.records import RECORDS

LIGHTS = LightsConfig()
GAME = replay((RECORDS / "full-game-lost.txt").read_text())
FULL = Show(
    Mode.PLAY,
    board=Board(8, (*(Dial(12, c, 3, True) for c in [RED, YELLOW] * 7), Dial(18), Dial(30))),
    target=3,
    ordered=4,
)

# Machado, Oliveira and Fernandes (2009), for linear RGB at full severity, to two places.
EYES = {
    "typical": [(1, 0, 0), (0, 1, 0), (0, 0, 1)],
    "protan": [(0.15, 1.05, -0.20), (0.11, 0.79, 0.10), (0.00, -0.05, 1.05)],
    "deutan": [(0.37, 0.86, -0.23), (0.28, 0.67, 0.05), (-0.01, 0.04, 0.97)],
    "tritan": [(1.26, -0.08, -0.18), (-0.08, 0.93, 0.15), (0.00, 0.69, 0.30)],
}


def luminance(pixel):
    return 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2]


def milliamps(pixels):
    return 130 + len(pixels) + sum(map(sum, pixels)) * 20 / 255


def lit(pixels):
    return [any(pixel) for pixel in pixels]


def test_through_a_game_the_lights_settle_in_half_a_second_and_stay_within_usb_power():
    show = Show()
    for step in GAME.steps[:-1]:
        first, *_, last = [event.number for event in step.after.events] * 2
        show = show.following(step.after, step.happenings, first, last, 0)
        picture = Picture(show, 1, LIGHTS)
        frames = [picture.pixels(now) for now in (0, 0.2, 0.4, 0.7, 1.1, 9)]
        assert max(map(milliamps, frames)) <= 500
        assert all(lit(frame) == lit(frames[-1]) for frame in frames[2:])


@pytest.mark.parametrize("name", ["full", "attract", "test", "won", "lost"])
def test_the_hungriest_shows_stay_within_usb_power(name):
    if name in ("won", "lost"):
        end = replay((RECORDS / f"full-game-{name}.txt").read_text()).last
        show = FULL.following(end.after, end.happenings, None, None, 0)
    else:
        show = FULL if name == "full" else Show(Mode(name))
    picture = Picture(show, 1, LIGHTS)
    assert 400 < max(milliamps(picture.pixels(tick / 5)) for tick in range(80)) <= 500


@pytest.mark.parametrize("supply", [457, 500, 5000])
def test_dimming_never_puts_an_led_out_and_steady_leds_do_not_swell(supply):
    lights = LightsConfig(milliamps=supply)
    meant = lit(itertools.chain(*FULL.frame(0)))
    for brightness in (0, 0.3, 1):
        frames = [Picture(FULL, brightness, lights).pixels(now) for now in (0, 0.4, 0.8)]
        assert all(lit(frame) == meant and frame[:8] == frames[0][:8] for frame in frames)


def test_brightness_is_gamma_corrected():
    lights = LightsConfig(milliamps=5000)
    low, half, full = (Picture(FULL, level, lights).pixels(0)[8][0] for level in (0, 0.5, 1))
    assert (half - low) / (full - low) == pytest.approx(0.22, abs=0.02)


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("brightness", [0, 1])
def test_colour_blind_players_tell_the_colours_apart_on_a_full_board(eye, brightness):
    dials = grouped(Picture(FULL, brightness, LIGHTS).pixels(0))["dials"]
    red, yellow, blue, green, white = *(dials[n][0] for n in (0, 1, 14)), dials[14][9], dials[15][0]
    pairs = [(red, yellow), *((blue, other) for other in (red, yellow, green, white))]
    for pair in pairs:
        one, other = (
            [max(0, sum(w * count for w, count in zip(row, led, strict=True))) for row in EYES[eye]]
            for led in pair
        )
        contrast = luminance(one) / luminance(other)
        hue = math.dist([part / sum(one) for part in one], [part / sum(other) for part in other])
        assert max(contrast, 1 / contrast) >= 1.5 or hue >= 0.3, pair


def most_flashes(frames):
    """The most times that any LED turns from dimming to brightening in one second of 20 frames."""
    most = 0
    for led in zip(*frames, strict=True):
        pairs = enumerate(itertools.pairwise(led))
        moves = [(at, luminance(new) > luminance(old)) for at, (old, new) in pairs if old != new]
        rises = [at for (_, was), (at, up) in itertools.pairwise(moves) if up and not was]
        most = max([most, *(sum(at <= other <= at + 20 for other in rises) for at in rises)])
    return most


@pytest.mark.parametrize("frames_a_press", [1, 2, 3, 5])
def test_however_fast_the_presses_nothing_flashes_over_three_times_a_second(frames_a_press):
    dice, guard = random.Random(frames_a_press), FlashGuard(264)
    show, wanted, shown = Show(), [], []
    for tick in range(130):
        if tick % frames_a_press == 0 and tick < 120:
            step = dice.choice(GAME.steps[-12:])
            target = dice.choice(step.after.events).number
            mode = dice.choice([Mode.PLAY] * 5 + list(Mode))
            show = show.following(step.after, step.happenings, target, None, tick / 20, mode)
            picture = Picture(show, dice.random(), LIGHTS)
        wanted.append(picture.pixels(min(tick, 120) / 20))
        shown.append(guard.calmed(wanted[-1], tick / 20))
    assert most_flashes(shown) <= 3
    assert frames_a_press > 2 or most_flashes(wanted) > 3, "these presses must need the guard"
    assert shown[-1] == wanted[-1] and not guard.holding


@pytest.mark.parametrize("name", ["attract", "test", "won"])
def test_no_pattern_needs_the_guard(name):
    end = replay((RECORDS / "full-game-won.txt").read_text()).last
    mode = Mode.PLAY if name == "won" else Mode(name)
    picture = Picture(Show().following(end.after, end.happenings, None, None, 0, mode), 1, LIGHTS)
    assert 1 <= most_flashes([picture.pixels(tick / 20) for tick in range(140)]) <= 3
