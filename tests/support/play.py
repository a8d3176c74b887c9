"""Setting up users and matches through the services, in the test's own database."""

from games.models import User
from games.queries.state import load
from games.services import endings, guests, lines, rooms
from games.services.options import Options

PASSWORD = "a long enough password"
# Whole rounds on 2×2 boxes, with seat 0 starting.
SEAT_0_WINS = [2, 10, 4, 1, 5, 7, 6, 9, 3, 11, 0, 8]  # 3–1
SEAT_1_WINS = [0, 1, 4, 5, 6, 8, 9, 11, 2, 7, 3, 10]  # 0–4
TIE = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]


def account(name, **columns):
    return User.objects.create_user(name, password=PASSWORD, **columns)


def guest():
    return guests.create_guest("127.0.0.1")


def small(**options):
    return Options(**{"rows": 2, "cols": 2} | options)


def start(first, second, **options):
    """The code of a 2×2 match in play."""
    code = rooms.open_room(first, small(**options)).match.code
    rooms.join(code, second)
    return code


def table(*users, computers=(), **options):
    """The code of a 2×2 match in play between these users, in this order of seats."""
    options = small(**{"seat_count": len(users) + len(computers), "rounds_to_win": 1} | options)
    code = rooms.open_room(users[0], options, computers=computers).match.code
    for user in users[1:]:
        rooms.join(code, user)
    return code


def draw(code, *numbers):
    """Draw these lines, each for whoever's turn it is."""
    state = load(code)
    for line in numbers:
        round_ = state.round
        seat = state.seat(round_.turn)
        if seat.level:
            lines.draw_for_computer(code, round_, line)
        else:
            user_id = seat.user_id or state.seat(0).user_id
            lines.draw(code, user_id, round_.number, round_.ply, line)
        state = load(code)
    return state


def play_rounds(code, *rounds):
    for numbers in rounds:
        endings.next_round(code, next(seat.user_id for seat in load(code).taken if seat.user_id))
        draw(code, *numbers)
    return load(code)


def finished(winner, loser, **options):
    """The code of a one-point match that `winner` won from the first seat."""
    code = start(winner, loser, rounds_to_win=1, **options)
    draw(code, *SEAT_0_WINS)
    return code


def finished_table(*users, **options):
    """The code of a one-point match for three or four, in which one seat took every box."""
    code = table(*users, **options)
    draw(code, *SEAT_1_WINS)
    return code
