"""Each thing that staff do is logged, and settles the reports on that player."""

import secrets

from games.models import Entrant, Outcome, RemovedName, Report, StaffAction, User
from games.models.moderation import Action, Reason
from games.names import guest_name
from games.names.looks import look_alike
from games.runtime import limits
from games.services import accounts, names, standings
from games.services.locking import writing

REPORTS = limits.Limit("reports", 10, 3600)
REPORTS_FROM_ADDRESS = limits.Limit("reports-address", 100, 3600)


def report(
    reporter: User, user: User, name: str, reason: str, note: str, match_code: str, address: str
) -> None:
    """A second report for the same reason replaces the first."""
    REPORTS.spend(reporter.pk)
    REPORTS_FROM_ADDRESS.spend(address)
    details = {"name": name, "note": note, "match_code": match_code}
    with writing():
        Report.objects.update_or_create(
            reporter=reporter, user=user, reason=reason, defaults=details
        )


def rename(staff: User | None, user: User, name: str = "") -> None:
    """Without a name, one is made up. Raises `Malformed`."""
    reported = user.reports.filter(reason=Reason.NAME).values_list("name", flat=True)
    # A name used only in one tournament may be the one complained of.
    own = set(user.entries.filter(name__in=reported).values_list("name", flat=True))
    old = user.name
    if user.is_guest:
        accounts.name_guest(user, name or guest_name())
    else:
        name = name or _made_up_username()
        names.check_username(name, user)
        accounts.rename(user, name)
    with writing():
        user.seats.filter(name__in=own | {old}).update(name=user.name)
        Entrant.objects.filter(user=user, name__in=own | {old}).update(name=user.name)
        note_rename(staff, user, old, removed=own or {old})
    accounts.refresh_open_matches(user)


def note_rename(staff: User | None, user: User, old: str, removed: set[str]) -> None:
    """Nobody may take the `removed` names again."""
    with writing():
        for name in removed:
            if not look_alike(name, user.name):
                RemovedName.objects.create(name=name)
        user.reports.filter(reason=Reason.NAME).delete()
        _log(staff, old, Action.RENAME, user.name)


def set_banned(staff: User | None, user: User, banned: bool) -> None:
    accounts.set_banned(user, banned)
    with writing():
        if banned:
            user.reports.all().delete()
        _log(staff, user.name, Action.BAN if banned else Action.LIFT)


def void_points(staff: User | None, user: User) -> None:
    """Their ended matches stay in the history, but no longer count for them on the leaderboard."""
    with writing():
        before = _points(user)
        user.seats.exclude(outcome=Outcome.OPEN).update(voided=True)
        standings.rebuild(user)
        user.reports.filter(reason=Reason.CHEATING).delete()
        _log(staff, user.name, Action.VOID, str(before - _points(user)))


def dismiss(staff: User | None, user: User) -> None:
    with writing():
        if user.reports.all().delete()[0]:
            _log(staff, user.name, Action.DISMISS)


def _points(user: User) -> int:
    return sum(
        user.standings.filter(opponents="all", period="all").values_list("points", flat=True)
    )


def _made_up_username() -> str:
    while not names.is_free(name := f"{guest_name().replace(' ', '')}{secrets.randbelow(1000)}"):
        pass
    return name


def _log(staff: User | None, player: str, action: Action, detail: str = "") -> None:
    by = staff.name if staff else ""
    StaffAction.objects.create(staff=by, player=player, action=action, detail=detail)
