"""The display tells the truth about the build."""

import re

import pytest

from companion.console.marks import with_faces
from hardware.usb.driver import Usb
from tests.console.test_every_screen import GAMES, faults
from tests.support.build_scenes import BUILDS, PADS, crowded, plain
from tests.support.explorer import explore, longest_table
from tests.support.gallery import FULL, MIDWAY, at
from tests.support.seated import Seated


def test_a_scan_is_offered_only_where_there_is_a_reader():
    for keys, record in (("", FULL), ("4 ok", MIDWAY + "pass\n")):
        assert not re.search("(?i)scan|tag", plain(at(record)).keys(keys).text)
    assert "Scan" in at(FULL).text and "scan" in at(MIDWAY + "pass\n").keys("4 ok").text


def test_the_keys_are_named_as_on_the_pad_in_use():
    c = plain(at(MIDWAY))
    c.expect("turn", "Enter pass").keys("hold")
    assert "←" in c.text and "↶" not in c.text
    crowded(3).with_host(faces=PADS[1]).keys("4 ok").expect("target", "A/B choose", "#")


@pytest.mark.parametrize("language", ["en", "cs", "de", "pl"])
def test_no_pads_names_clip_a_text(language):
    table = longest_table(*GAMES[0], language=language)
    own = {view for scene in BUILDS for view in scene().retold(language)}
    assert not [fault for view in own for fault in faults(view)]
    views = {*explore(Seated(table), 150, 1), *own}
    whole = [view for view in views if not faults(view)]  # the rest is test_every_screen's to find
    assert not [fault for view in whole for pad in PADS for fault in faults(with_faces(view, pad))]
    assert not any("OK" in " ".join(with_faces(view, Usb.faces).lines[-1:]) for view in views)


@pytest.mark.parametrize("count", [3, 9, 12, 16])
def test_without_dials_every_event_is_shown_with_its_points_and_age(count):
    c = crowded(count).expect("turn", "Move 1-3").wait(6)
    texts = [cell.text for cell in c.view.cells]
    ages = "◔◑◕" if count <= 9 else "․⁚⋮"
    assert dict(zip(texts[::2], texts[1::2], strict=True)) == {
        str(event["event"]): f"{event['left']}{('', *ages)[event['age']]}"
        for event in c.state["events"]
    }
    assert not c.keys("3").view.cells
    assert c.keys("12 ok").actions[-1] == "roll 12 3"


def test_it_says_once_a_round_that_the_cardboard_needs_no_turning():
    c = crowded(8, turn=1).wait(6).expect("turn", "No cardboard to turn")
    c.wait(5).expect("turn", "Enter pass")
    assert "cardboard" not in c.keys("ok").wait(6).text


def test_dials_that_show_every_event_leave_the_screen_alone():
    assert not at(MIDWAY).wait(20).view.cells
    assert at(MIDWAY).with_host(dials=2).wait(20).view.cells


def test_a_pad_that_was_there_is_missed_and_the_self_test_tries_only_what_is_fitted():
    c = plain(at(MIDWAY, parts=frozenset({"keys"}))).keys("hold").choose("Settings", "Self-test")
    c.expect("self-test", "1/15").keys("0123456789 left").expect("self-test", "button +")
    c.keys("right ok back ok").expect("self-test-result", "Buttons ✓", "Reader missing")
    c = plain(at(MIDWAY, parts=frozenset({"keys"})))
    assert "✗" not in c.view.tag
    assert "✗▦" in c.with_host(statuses=c.host.statuses | {"buttons": "absent"}).view.tag
