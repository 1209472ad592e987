"""A posted record of thousands of lines, whose early states are dropped and stored in stretches."""

import tracemalloc
from contextlib import closing
from functools import reduce

import pytest
from msgspec.structs import replace

from companion.game import read_action, replay, write_record
from companion.game.game import Game
from companion.game.steps import STRETCH, EarlyStep
from companion.store import games
from companion.store.store import Store
from companion.table.match import Extras, Note
from companion.table.table import Table
from companion.web import long_work
from tests.service.watched import ENDLESS, watched

LINES = ["roll 1 1", "pass", "pass", "set points 1 4"] * 300
RECORD = ENDLESS + "\n".join(LINES) + "\n"


def begun(record=RECORD):
    return Table().begin(replay(record), 1, "custom", 0.0, Extras())


def test_every_early_step_reads_as_if_it_had_been_kept():
    game = replay(RECORD)
    kept = reduce(Game.play, map(read_action, LINES), replay(ENDLESS))
    assert isinstance(game.steps[0], EarlyStep) and not isinstance(kept.steps[0], EarlyStep)
    for early, whole in zip(game.steps, kept.steps, strict=True):
        assert (early.action, early.before) == (whole.action, whole.before)
        assert (early.after, early.happenings) == (whole.after, whole.happenings)
    assert write_record(game) == write_record(kept)


def test_a_line_takes_under_100_bytes_of_memory():
    tracemalloc.start()
    try:
        game = replay(ENDLESS + "pass\n" * 6000)
        assert tracemalloc.get_traced_memory()[1] < 100 * game.cursor
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("cursor", [8, STRETCH - 1, STRETCH, STRETCH + 1, 2 * STRETCH, 1100])
def test_it_is_stored_in_few_rows_and_can_go_another_way_from_any_line(tmp_path, cursor):
    with closing(Store(tmp_path)) as store:
        store.save(Table(), table := begun())
        assert store.db.execute("SELECT count(*) FROM lines").fetchone()[0] < 3 * STRETCH
        back = replace(table.match, game=replace(table.match.game, cursor=cursor), seconds=7.0)
        store.save(table, table := replace(table, match=back).play(read_action("set points 2 1")))
        assert store.load() == table
        assert write_record(store.load().match.game) == write_record(table.match.game)


def test_resuming_it_writes_none_of_its_lines_again(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.save(Table(), table := begun())
        store.save(table, Table())
        table, rows = Table(match=games.load_match(store.db, 1)), store.db.total_changes
        store.save(Table(), table)
        assert store.db.total_changes - rows < 5
        store.save(table, table := table.undo().play(read_action("set points 2 1")))
        assert store.load() == table


def test_early_lines_keep_their_own_times(tmp_path):
    """As those of a game that was really played for so long, and is resumed."""
    match = begun().match
    table = Table(match=replace(match, notes=tuple(map(Note, range(match.game.cursor)))))
    with closing(Store(tmp_path)) as store:
        store.save(Table(), table)
        assert store.load() == table


@pytest.fixture
def table(tmp_path):
    """A very long game, put away."""
    with watched(tmp_path, ENDLESS + "pass\n" * 2100) as table:
        table.client.do("/api/games", ENDLESS)
        games.LAST_REPLAY.replay("players: 2")
        yield table


def test_the_steps_of_a_replay_do_not_replay_the_game(table, monkeypatch):
    replays = []
    monkeypatch.setattr(games, "replay", lambda *a, **k: replays.append(1) or replay(*a, **k))
    for step in (8, 9, 2000):
        view = table.client.get(f"/api/page/history/1?step={step}").json["view"]
        assert view["game"]["turns"] == step - 8
    assert table.client.do("/api/page/history/1/resume")["turns"] == 2100
    assert len(replays) == 1


def test_the_console_opens_it_without_keeping_the_buttons_waiting(table):
    def resume(console):
        return table.service.host.load_match(1)

    with pytest.raises(Exception, match="very long"):
        table.service.call(resume)
    assert table.wait().service.call(resume).game.state.turns == 2100


def test_a_third_long_request_is_refused_and_a_short_one_is_not(table, monkeypatch):
    monkeypatch.setattr(long_work, "_admitted", long_work.threading.Semaphore(0))
    assert table.client.post("/api/games", RECORD).refusal == (429, "must-wait")
    assert table.client.get("/api/page/history/1").refusal == (429, "must-wait")
    assert table.client.get("/api/page/history/2").status == 200
    table.client.do("/api/games", ENDLESS)


def test_a_number_of_any_length_is_no_such_game(table):
    for number in ("9" * 5000, "-1", "x"):
        for end in ("", "/record"):
            assert table.client.get(f"/api/page/history/{number}{end}").status == 404
        assert table.client.post(f"/api/page/history/{number}/resume").status == 404
