import math

import pytest

from companion.box.faults import Fault
from companion.box.maps import MAX_TEXT, Doubts, doubts_about, layout, read_text, write_map
from companion.box.model import Box
from companion.box.sample import sample_box
from companion.game.map import Map


@pytest.mark.parametrize(
    "text",
    [
        "start: 4 1\n1: 2\n2: 3 4",
        "\ufeff# west\r\n\r\n1-2-3\r\n4 – 2  # bridge\r\nSTART 4, 1",
        "2:1,3;4\n1: 2\nzačátek: 4\nStart : 1",
        "map: 1-2 2-3 2-4\nstart: 4 1",
        "1.:\t2\n3-2, 2-4\n3:\nstarts:4 1",
    ],
)
def test_the_ways_to_write_one_map(text):
    assert read_text(text) == Map(((1, 2), (2, 3), (2, 4)), (4, 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-2\n\n2: 100", "Line 3: A field is a number from 1 to 99, not “100”."),
        ("bridge: 2", "Line 1: A field is a number from 1 to 99, not “bridge”."),
        ("1: 2-5", "Line 1: A field is a number from 1 to 99, not “2-5”."),
        ("3-3", "Line 1: Field 3 cannot adjoin itself."),
        ("1 2 3", "Line 1: Field 1 is joined to nothing."),
        ("1-2\nstart:" + " 1" * 9, "at most 8 starts"),
        (" " * (MAX_TEXT + 1), "longer than 40000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_gives_the_line_and_the_cause(text, message):
    with pytest.raises(Fault) as caught:
        read_text(text)
    assert message in str(caught.value)


def test_a_written_map_reads_back():
    fullest = Map(tuple((a, b) for a in range(1, 100) for b in range(a + 1, 100)), (1,) * 8)
    for board in (Map(), sample_box().map, fullest):
        assert read_text(write_map(board)) == board


def test_the_sample_map_and_no_map_are_beyond_doubt():
    assert doubts_about(sample_box().map) == doubts_about(None) == Doubts()


def test_fields_are_unreachable_from_the_start_or_else_from_the_largest_part():
    assert doubts_about(read_text("1-2 6-7-8\nstart: 1")).unreachable == (6, 7, 8)
    assert doubts_about(read_text("1-2 6-7-8\nstart: 1 6")).unreachable == (1, 2)
    assert doubts_about(read_text("1-2 6-7-8"), placed=[9]) == Doubts(
        unreachable=(1, 2, 9), missing=tuple(range(10, 37)), no_start=True
    )


def test_a_field_with_no_place_leaves_the_others_where_they_are():
    box = Box(places={1: (0.9, 0.9), 2: (0.1, 0.8)}, photo="a")
    places = layout(read_text("1-2-3"), box)
    assert 0.05 < math.dist(places.pop(3), places[2]) < 0.2 and places == box.places
    every = layout(read_text("-".join(map(str, range(1, 100)))), box)
    assert len(set(every.values())) == 99
