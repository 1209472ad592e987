import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.store.backups import Backups, copies, scrub_names
from companion.store.database import FILE_NAME, checked, is_damage
from companion.store.restoring import restore
from companion.store.store import Store
from tests.support.data import (
    NOON,
    add_game,
    cut_short,
    files_of,
    games_in,
    loaded,
    no_room,
    run_sql,
    snapshot,
    spoil_page,
    with_games,
)

DAY = 86_400


@pytest.fixture
def data(tmp_path):
    return with_games(tmp_path / "data #1?")


def copy(folder, date=NOON):
    return Backups(folder, lambda: date).copy_now()


def opened(contents, folder):
    folder.mkdir()
    (folder / FILE_NAME).write_bytes(contents)
    return folder


def test_a_copy_beside_an_open_store_has_its_last_move(data, tmp_path):
    with closing(Store(data)) as store:
        add_game(store)
        kept, taken = copy(data).path.read_bytes(), snapshot(data)
        add_game(store)
    assert games_in(opened(kept, tmp_path / "kept")) == 2
    assert games_in(opened(taken, tmp_path / "taken")) == 2
    assert games_in(data) == 3


def test_unchanged_data_does_not_push_older_copies_out(data):
    assert copy(data) == copy(data, NOON + DAY)
    assert len(copies(data)) == 1


def test_the_last_five_and_the_last_of_seven_days_are_kept(data):
    for day in range(9):
        for minute in range(3):
            run_sql(data / FILE_NAME, f"UPDATE games SET seconds = {day * 3 + minute + 1}")
            copy(data, NOON + day * DAY + minute * 60)
    assert [kept.number for kept in copies(data)] == [27, 26, 25, 24, 23, 21, 18, 15, 12, 9]


def test_the_newest_copy_is_the_last_made_whatever_the_clock_says(data):
    copy(data)
    last = copy(with_games(data), NOON - 4000 * DAY)
    assert copies(data)[0] == last


def test_the_owners_own_files_are_left_alone(data):
    copy(data)
    for name in ("mine.db", "1_before the move.db"):
        (data / "backups" / name).write_text("mine")
    assert copy(with_games(data)).number == 2
    assert len(list((data / "backups").iterdir())) == 4


def test_a_damaged_database_is_not_copied(data):
    good = copy(data)
    spoil_page(data)
    with pytest.raises(Exception, match=r"damaged|malformed") as caught:
        copy(data)
    assert is_damage(caught.value)
    assert list((data / "backups").iterdir()) == [good.path]


def test_a_full_disk_is_no_damage_and_costs_no_copy(data):
    good = copy(data)
    with_games(data)
    with pytest.raises((sqlite3.Error, OSError)) as caught, no_room():
        copy(data)
    assert not is_damage(caught.value)
    assert list((data / "backups").iterdir()) == [good.path]
    assert copy(data).number == 2


def test_data_can_be_checked_on_a_disk_with_no_room_at_all(data):
    with no_room(beyond=0), checked(data / FILE_NAME) as db:
        games = db.execute("SELECT count(*) FROM games").fetchone()
    assert games == (1,)


def test_a_copy_cut_short_is_whole_or_absent(data, tmp_path):
    copy(data)
    with_games(data)
    found = set()
    for n, left in enumerate(cut_short(data, lambda: copy(data))):
        found.add(games_in(opened(copies(left)[0].path.read_bytes(), tmp_path / str(n))))
        newest = copy(left)
        assert [path.name[0] for path in newest.path.parent.iterdir()] == ["0", "0"]
    assert found == {1, 2}


def test_erased_names_leave_no_trace_in_copies_or_replaced_data(tmp_path):
    data = with_games(tmp_path / "data", name="Xaverie")
    shutil.copy(copy(data).path, tmp_path / "saved.db")
    restore(tmp_path / "saved.db", with_games(data, name="Xaverie"), lambda: NOON)
    with closing(Store(data)) as store:
        store.db.execute("DELETE FROM names")
    assert sum(b"Xaverie" in contents for contents in files_of(data).values()) >= 2
    scrub_names(data)
    assert [name for name, contents in files_of(data).items() if b"Xaverie" in contents] == []
    assert loaded(data / "replaced/1").match.number == 2
    assert games_in(opened(copies(data)[0].path.read_bytes(), tmp_path / "newest")) == 1


def test_a_damaged_copy_does_not_keep_names_in_the_others(data, caplog):
    first = copy(data)
    copy(with_games(data)).path.write_bytes(b"junk" * 2000)
    scrub_names(data)
    assert "Bára".encode() not in first.path.read_bytes()
    assert "Names may remain" in caplog.text
