"""`companion forecast`, and the pace that it learns from the stored games."""

import json
from contextlib import closing

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from companion.cli import main
from companion.cli.forecast import ASSUMPTIONS
from companion.forecast.contents import Assumed
from companion.forecast.pace import Pace, TimedRecord, learn_pace
from companion.forecast.work import result_of
from companion.game import replay
from companion.store.pace import GAMES, timed_records
from companion.store.store import Store
from companion.table.match import Note
from companion.table.table import Table
from tests.support.records import record, table_of

HEADER = "players: 4\nrules: 1 2 3 4 5 8 9 10 11 12 13 15 16 17\nminutes: 15\n"
HALF_WALKED = record("3 4", "roll 1 1; pass;" * 10, difficulty=30)


@pytest.fixture
def run(tmp_path):
    def run(text, *options):
        command = ["forecast", "--data", str(tmp_path / "data"), *options, "-"]
        return CliRunner().invoke(main, command, input=text)

    return run


def store_games(folder, *games):
    """Each is a record, the seconds between its lines after the opening, and how many to undo."""
    with closing(Store(folder)) as store:
        for text, seconds, undone in games:
            table = table_of(text, number=store.next_number())
            notes = tuple(Note(seconds * max(0, n - 7)) for n in range(table.match.game.cursor))
            table = replace(table, match=replace(table.match, notes=notes))
            for _ in range(undone):
                table = table.undo()
            store.save(Table(), table)
        return timed_records(store.db)


def pace_of(records):
    return result_of(learn_pace(records))


def test_the_pace_is_that_of_the_last_games(tmp_path):
    records = store_games(tmp_path, (HALF_WALKED, 90, 0), *[(HALF_WALKED, 20, 0)] * GAMES)
    assert len(records) == GAMES and pace_of(records) == Pace(20, 0.5)


@pytest.mark.parametrize(
    ("game", "pace"),
    [
        ((HALF_WALKED, 0, 0), Pace(None, 0.5)),  # posted
        ((HALF_WALKED, 0.3, 0), Pace(None, 0.5)),  # typed in
        ((HALF_WALKED, 20, 10), Pace()),  # too few turns stand
        ((record("3 4", "pass;" * 20), 5, 0), Pace()),
    ],
)
def test_what_was_not_really_played_teaches_no_time(tmp_path, game, pace):
    assert pace_of(store_games(tmp_path, game)) == pace


def test_a_break_a_correction_and_a_damaged_line_leave_the_pace_alone():
    lines = [(line, 0.0) for line in HALF_WALKED.splitlines()[2:10]]
    lines += [(line, 20.0 * n) for n, line in enumerate(["roll 1 1", "pass"] * 10, 1)]
    lines += [("set turn 8", 401), ("pass", 4000), ("roll 99 1", 4001), ("pass", 4002)]
    assert pace_of([TimedRecord("players: 2\nrules: 3 4\n", tuple(lines))]) == Pace(20, 0.5)


def test_walking_without_rule_3_is_learnt_apart(tmp_path):
    turns = "".join(f"take {n}; draw {n + 8}; pass; pass; pass;" for n in range(1, 6))
    assert pace_of(store_games(tmp_path, (record(0, turns), 0, 0))) == Pace(None, None, 0.75)


def test_the_command_uses_the_stored_pace_unless_told_another(run, tmp_path):
    rivals = "players: 2\nrules: 3\nminutes: 5\n"
    assumed = ["tokens", "difficulties", "map", "turn-seconds", "walking"]
    told = {"won": None, "turns": 10, "minutes": 5, "assumed": assumed}
    assert json.loads(run(rivals, "--json").output) == told
    assert not (tmp_path / "data").exists()
    store_games(tmp_path / "data", (HALF_WALKED, 20, 0))
    assert json.loads(run(rivals, "--json").output) == told | {"turns": 15, "assumed": assumed[:3]}
    assert json.loads(run(rivals, "--json", "--turn-seconds", "60").output)["turns"] == 5


def test_a_hopeless_header_is_told_so_and_its_fit_is_fair(run):
    said = run(HEADER, "--box", "sample").output
    assert "winning: 0%" in said and "hardly be won in 15 min" in said and "30 seconds" in said
    header = run(HEADER + "quota: 2\n", "--box", "sample", "--fit").output
    setup = replay(header).setup
    assert setup == replace(replay(HEADER).setup, goal=setup.goal)
    told = json.loads(run(header, "--box", "sample", "--json").output)
    assert 0.6 <= told["won"] <= 0.9 and 10.5 <= told["minutes"] <= 15


@pytest.mark.parametrize(
    ("text", "options", "why"),
    [
        ("players: 9", [], "line 1"),
        ("players: 2\nminutes: 10", ["--fit"], "needs rule 8"),
        ("players: 2\nrules: 8", ["--fit"], "minutes: 15"),
        ("players: 2\ngoal: 3", ["--json"], '{"error": {"line": 2'),
        (HEADER, ["--turn-seconds", "0"], "--turn-seconds"),
        (HEADER, ["--turn-seconds", "nan"], "--turn-seconds"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, text, options, why):
    result = run(text, *options)
    assert result.exit_code != 0 and why in result.output


def test_every_assumption_has_its_words():
    assert set(ASSUMPTIONS) == set(Assumed)
