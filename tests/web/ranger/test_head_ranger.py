import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, TABLET, assert_accessible, assert_fits
from tests.support.client import Client
from tests.support.running import running
from tests.support.sample_games import COOPERATIVE, name_players, opening, scene

MAP = "map: 11-12-13-14-15-16-17-18-19-20-21-22-23\nstart: 23\ngear: saw=1 rope=1"
EQUIPPED = opening(rules=(*COOPERATIVE, 14), header=MAP)
SLOWER = pytest.param(("orders", "players", "check"), marks=pytest.mark.soak)


def tap(page, key):
    page.locator(f'[data-key="{key}"]').first.click()


def answer(page, key, accept="Save", **fields):
    """Open a form, give each labelled field its value or tick it, and accept."""
    if key:
        tap(page, key)
    form = page.get_by_role("dialog")
    for label, value in fields.items():
        if value is True:
            form.get_by_role("radio", name=label).or_(
                form.get_by_role("checkbox", name=label)
            ).check()
        else:
            form.get_by_label(label, exact=True).fill(value)
    form.get_by_role("button", name=accept, exact=True).click()
    expect(form).to_have_count(0)


def last_lines(client, count=1):
    return client.get("/api/record").body.decode().splitlines()[-count:]


def told(page, text):
    expect(page.locator(".status .last")).to_contain_text(text)


def test_an_order_from_a_phone_shows_on_the_wall(tabs, table, client):
    client.do("/api/games", EQUIPPED)
    phone, wall = tabs.open(table.url + "/ranger", PHONE), tabs.open(table.url + "/wall", TABLET)
    tap(phone, "order-2")
    for field in (21, 19, 20, 20):
        phone.locator(f'[data-field="{field}"]').click()
    assert_accessible(phone)
    client.do("/api/actions", "pass")  # an order names its player, so play may go on meanwhile
    told(phone, "Blue walks on")
    answer(phone, None, "Give the order", **{"Lost in the fog": True, "saw": True})
    assert last_lines(client) == ["order 2 target 3 via 21 19 with saw"]
    expect(wall.locator(".who .note")).to_have_text("→ Lost in the fog · via 21, 19 · take: saw")
    tap(phone, "withdraw-2")
    expect(wall.locator(".who .note")).to_have_text("Green has no order now")


def test_the_counter_and_dials_work_by_keyboard(tabs, table, client):
    client.do("/api/games", opening())
    page = tabs.open(table.url + "/ranger#events", TABLET)
    page.locator('[data-key="dial-1-2"]').focus()
    for left in (4, 3):  # the focus outlives each redraw
        page.keyboard.press("Enter")
        expect(page.locator('[data-event="2"] .stepper b')).to_have_text(f"{left} / V")
    for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):  # Roll, then the 2
        page.keyboard.press(key)
    told(page, "Blue rolls 2: Picnic litter")
    page.wait_for_timeout(500)  # a tap at once would count as meant for the turn before
    tap(page, "pass")
    told(page, "Green walks on")
    tap(page, "undo")
    expect(page.locator(".notice")).to_have_text("Undone: Green walks on")
    told(page, "Blue rolls 2")
    tap(page, "redo")
    told(page, "Green walks on")
    assert last_lines(client, 4) == ["set points 2 4", "set points 2 3", "roll 2 2", "pass"]


def test_every_correction_is_a_line_of_the_record(tabs, table, client):
    client.do("/api/games", EQUIPPED)
    page = tabs.open(table.url + "/ranger#events", TABLET)
    lines = []

    def gives(*more, saying):
        told(page, saying)
        lines.extend(more)
        assert last_lines(client, len(lines)) == lines

    answer(page, "counter", **{"Orange": True, "5": True, "Tokens in the bag": ""})
    gives("set player 3", "set turn 5", "set bag unknown", saying="Tokens in the bag")
    changes = {"Number": "21", "Difficulty": "12", "Points left": "7", "Slot": "9", "Field": "20"}
    answer(page, "correct-1", **changes, **{"Yellow": True})
    sets = ("difficulty 21 XII", "points 21 7", "slot 21 9", "field 21 20", "colour 21 yellow")
    gives("renumber 1 21", *(f"set {each}" for each in sets), saying="Colour (Poacher's snares)")
    tap(page, "correct-4")
    expect(page.get_by_label("Correct the box too")).to_be_hidden()
    page.get_by_label("Difficulty").fill("9")
    page.get_by_label("Correct the box too").uncheck()
    answer(page, None, Flipped=True)
    gives("set difficulty 4 IX", "set age 4 4", saying="Quarter turns")
    box = table.desk.snapshot().table.box
    assert (box.card(21).difficulty, box.card(21).colour) == (12, "yellow")
    assert box.card(4).difficulty == 5
    answer(page, "correct-2", **{"Back in the bag": True})
    gives("remove 2", saying="Removed")
    answer(page, "add", "Add", Number="30", Difficulty="6", Field="19", Red=True, rope=True)
    gives("add 30 VI red at 19 needs rope", saying="Added: Runaway sheep")
    answer(page, "add", "Add", Number="31", Difficulty="3", Red=True, Blue=True)
    gives("give 31 1 III", "set colour 31 red", saying="Colour")
    tap(page, "players")
    answer(page, "correct-31", Green=True)
    gives("give 31 2", saying="Green gets the card")
    answer(page, "pawn-1", **{"Pawn's field": "22"})
    gives("set pawn 1 22", saying="Pawn's field (Blue)")
    tap(page, "seat-3")
    gives("leave 3", saying="Orange leaves the table")
    tap(page, "seat-3")
    gives("return 3", saying="Orange is back")
    answer(page, "counter", **{"Tokens to draw now": "2"})
    gives("set due 2", saying="Tokens to draw now")


def test_a_tap_on_a_stale_state_is_refused(tabs, table, client):
    client.do("/api/games", opening())
    page = tabs.open(table.url + "/ranger#events", PHONE)
    tap(page, "roll-1")
    client.do("/api/actions", "pass")
    told(page, "Blue walks on")
    page.locator('[data-pips="6"]').click()
    expect(page.locator(".notice")).to_contain_text("The game had moved on")
    tap(page, "correct-1")
    page.get_by_label("Points left").fill("2")
    client.do("/api/actions", "pass")
    told(page, "Green walks on")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("The game had moved on")
    assert last_lines(client, 2) == ["pass", "pass"]
    answer(page, None)  # what was typed is still there
    assert last_lines(client) == ["set points 1 2"]


def test_a_second_tap_does_not_pass_for_the_next_player(tabs, table, client):
    client.do("/api/games", opening())
    page = tabs.open(table.url + "/ranger", PHONE)
    page.evaluate("() => { const now = performance.now(); performance.now = () => now + 1e6; }")
    tap(page, "pass")
    told(page, "Blue walks on")
    tap(page, "pass")
    expect(page.locator(".notice")).to_contain_text("The game had moved on")
    assert client.get("/api/state").json["turns"] == 1


def test_advice_says_what_it_counts(tabs, table, client):
    client.do("/api/games", opening() + "roll 1 1\nset age 1 3\nset turn 5")
    page = tabs.open(table.url + "/ranger#advice", PHONE)
    chances = page.locator('[data-event="1"] .chance')
    expect(chances).to_have_text(["Now: Blue50%", "With one more: Green99.5%"])
    expect(page.locator(".panel")).to_contain_text("Travel is not counted")
    expect(page.locator(".outlook")).to_contain_text("The board is full after 2 rounds")
    client.do("/api/games", EQUIPPED)
    expect(page.locator('[data-event="8"]')).to_contain_text("1 turn on the way")
    expect(page.locator(".panel")).to_contain_text("green die's faces")


def test_checking_the_table_needs_no_head_ranger(tabs, table, client):
    client.do("/api/games", opening(2, (3, 4)))
    page = tabs.open(table.url + "/ranger#check", PHONE)
    expect(page.locator(".tabs button")).to_have_text(["Events", "Players", "Advice", "Check"])
    for tick in page.get_by_role("checkbox").all():
        tick.check()
    expect(page.locator(".panel")).to_contain_text("The console and the table agree.")
    answer(page, "check-2", **{"Points left": "1"})
    expect(page.locator(".checks li").nth(2)).to_contain_text("1 point left")
    expect(page.locator(".panel")).to_contain_text("12 of 13 checked")


@pytest.mark.parametrize("panels", [("events", "advice"), SLOWER])
def test_the_panels_fit_a_phone_and_keep_names_text(tabs, table, client, panels):
    client.do("/api/games", scene(4, (*COOPERATIVE, 14), 27, lifetime=3, slots=16, pawns=True))
    name_players(table, {1: "<img src=x>WWWWWWWWW"})
    page = tabs.open(table.url + "/ranger?lang=de", {"width": 320, "height": 640})
    for panel in panels:
        tap(page, panel)
        expect(page.locator(".panel .card").first).to_be_visible()
        assert_fits(page)
        assert_accessible(page)
    tap(page, "check")
    expect(page.locator(".checks")).to_contain_text("<img src=x>")


@pytest.mark.soak
def test_a_phone_pairs_when_it_first_acts(tabs, tmp_path):
    with running(tmp_path, pairing=True) as table:
        client = Client(table.url)
        client.paired(table).do("/api/games", opening())
        page = tabs.open(table.url + "/ranger#players", PHONE)
        tap(page, "names")
        page.get_by_role("textbox", name="Green").fill("Eliška")
        page.get_by_role("button", name="Save").click()
        page.get_by_label("Pairing code").fill(client.code(table))
        page.keyboard.press("Enter")
        expect(page.locator('.panel [data-seat="2"] h3')).to_contain_text("Eliška")
