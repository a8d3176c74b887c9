"""A class of thirty behind one address, with the standard limits. Two pupils have real phones."""

from playwright.sync_api import expect

from games.rules import Board, Position
from tests.browser.pages import choose, line, press, sign_up, status
from tests.support.play import SEAT_0_WINS
from tests.support.processes import Site, until
from tests.support.visitors import Visitor

FIRST = ["Amara", "Chloé", "Dmitri", "Isabella", "Kavya", "Zoe"]
LAST = ["Okafor", "Whitfield-Featherstonehaugh", "Yılmaz", "Li", "Martínez"]
NAMES = [f"{first} {last}" for last in LAST for first in FIRST]
PROJECTOR = {"width": 1280, "height": 720}
SMALLEST_READABLE = 22
IS_WHOLE = """name => {
    const [own, cell] = [name, name.closest("th")].map((it) => it.getBoundingClientRect());
    return cell.left <= own.left && own.right <= cell.right;
}"""


def test_from_the_pasted_list_to_the_podium_across_a_restart(visitor, running):
    site = running(Site())
    teacher = visitor(at=site, noisy=True, viewport=PROJECTOR)
    cards = make_class(teacher)
    phones = [visitor(card, phone=True, noisy=True, at=site) for card in cards[:2]]
    for phone in phones:
        press(phone, "Sign in")
        expect(phone.get_by_role("link", name="Year 7")).to_be_visible()
    others = {name: Visitor(site) for name in NAMES[1:]}
    for pupil, card in zip(others.values(), cards[1:], strict=True):
        pupil.submit(card)

    root = start_tournament(teacher)
    status(teacher).to_have_text("Round 1 of 3")
    names = teacher.locator(".tables tbody th a")
    expect(names).to_have_count(30)
    for element in [*names.all(), teacher.get_by_role("status")]:
        expect(element).to_be_in_viewport(ratio=0.99)
    assert all(name.evaluate(IS_WHOLE) for name in names.all())
    size = names.first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)")
    assert size >= SMALLEST_READABLE

    for phone in phones:
        phone.goto(f"{root}?waiting")
    win_on_the_board(phones[0], others["Isabella Yılmaz"])
    status(phones[0]).to_have_text("Waiting for the next round…")
    site.restart()
    for round_ in (1, 2, 3):
        status(teacher).to_have_text(f"Round {round_} of 3")
        if round_ == 2:  # the page that waited through the restart has opened its board
            phones[0].wait_for_url("**/m/*/")
        resign_the_later_names(teacher, others, 15 - (round_ == 1))
    expect(teacher.locator(".podium .place1")).to_contain_text(NAMES[0])
    for element in [*names.all(), teacher.locator(".podium")]:
        expect(element).to_be_in_viewport(ratio=0.99)
    phones[0].goto(root)
    expect(phones[0].locator("tr.own .rank")).to_have_text("1")
    assert site.manage("audit").returncode == 0
    assert "Traceback" not in site.log


def make_class(teacher):
    """Returns the address of each card."""
    sign_up(teacher, "teacher")
    teacher.goto("/classes/")
    teacher.get_by_role("link", name="Make a class").click()
    teacher.get_by_label("Title").fill("Year 7")
    pasted = "\n".join(", ".join(reversed(name.split())) for name in NAMES)
    teacher.get_by_label("Paste the class list").fill(f"Class 7B\n\n{pasted}")
    press(teacher, "Check the list")
    expect(teacher.get_by_label("30 pupils were found")).to_have_value("\n".join(NAMES))
    press(teacher, "Make the class")
    expect(teacher.locator(".pupil-card .qr")).to_have_count(30)
    return teacher.locator(".card-code").evaluate_all("links => links.map(link => link.pathname)")


def start_tournament(teacher):
    teacher.locator(".up").click()
    press(teacher, "Options")
    choose(teacher.locator("#options"), rounds=3, rows=2, cols=2, turn_seconds=120, pause_seconds=0)
    press(teacher, "Done")
    press(teacher, "Start a tournament")
    teacher.wait_for_url("**/host/")
    return teacher.url.removesuffix("host/")


def win_on_the_board(phone, opponent):
    movers = Position.after(Board(2, 2), SEAT_0_WINS).movers
    with opponent.socket(phone.url.split("/")[-2]) as socket:
        for ply, (number, mover) in enumerate(zip(SEAT_0_WINS, movers, strict=True)):
            if mover:
                socket.send({"round": 1, "ply": ply, "line": number})
            else:
                line(phone, number).click()
            socket.expect_line(number)
            expect(line(phone, number)).to_have_attribute("data-drawn", str(mover))


def resign_the_later_names(teacher, others, expected):
    """On every board of this round. The screen may show a round before its last board opens."""
    read = """links => links.map(link =>
        [link.pathname, [...link.querySelectorAll('bdi')].map(name => name.textContent)])"""
    links = teacher.locator(".boards .whole-row")
    boards = until(lambda: len(shown := links.evaluate_all(read)) == expected and shown)
    for path, names in boards:
        others[max(names, key=NAMES.index)].submit(f"{path}resign-match/")


def test_a_puzzles_board_prints(visitor):
    page = visitor("/puzzles/1/", color_scheme="dark")
    page.emulate_media(media="print")
    drawn = page.locator(".line[data-drawn]").first
    style = """line => ['backgroundColor', 'printColorAdjust']
        .map(name => getComputedStyle(line, '::after')[name])"""
    assert drawn.evaluate(style) == ["rgb(0, 0, 0)", "exact"]
