from playwright.sync_api import expect

from tests.browser.pages import draw, drawn_lines, from_menu, meet, press, sign_up, status
from tests.support.play import SEAT_0_WINS, SEAT_1_WINS, TIE


def test_two_people_sign_up_play_to_three_points_replay_and_find_their_points(visitor):
    host, guest = pages = visitor(), visitor(phone=True)
    winner, loser = sign_up(host, "Ada"), sign_up(guest, "Бо")
    meet(host, guest)
    status(host).to_have_text("Your turn")
    status(guest).to_have_text(f"{winner}’s turn")
    assert "Your turn" in host.title()

    draw(pages, *TIE)
    for page in pages:
        status(page).to_have_text("2–2: no point")
    for lines in (SEAT_0_WINS, SEAT_1_WINS, SEAT_0_WINS, SEAT_0_WINS):
        press(guest, "Next round")
        for page in pages:
            drawn_lines(page).to_have_count(0)
        draw(pages, *lines)
    status(host).to_have_text("You win the match 3–1")
    status(guest).to_have_text(f"{winner} wins the match 3–1")

    from_menu(guest, "Round 3")
    press(guest, "End of the round")
    drawn_lines(guest).to_have_count(12)
    expect(guest.locator("#player1 .count b")).to_have_text("4")

    guest.goto("/history/")
    expect(guest.locator(".entries li")).to_contain_text("Lost 1–3")
    host.get_by_role("link", name="Leaderboard").click()
    for name, points in ((winner, "3"), (loser, "1")):
        expect(host.locator(".ranking li", has_text=name).locator(".figure")).to_have_text(points)
