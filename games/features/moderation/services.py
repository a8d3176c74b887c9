"""Each thing that staff do is logged, and settles the reports on that player."""

import secrets

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.features.moderation.models import Action, Reason, Report, StaffAction
from games.models import RemovedName, Renaming, User
from games.names import guest_name, name_key
from games.names.looks import look_alike
from games.runtime import limits, refusals
from games.services import accounts, flow, guests, names, removal, standings
from games.services.locking import writing

REPORTS = limits.Limit("reports", 10, 3600)
REPORTS_FROM_ADDRESS = limits.Limit("reports-address", 100, 3600)


def report(
    reporter: User, user: User, reason: str, note: str, match_code: str, address: str
) -> None:
    """A second report for the same reason replaces the first."""
    REPORTS.spend(reporter.pk)
    REPORTS_FROM_ADDRESS.spend(address)
    # The stored name: the one on a class's board is a real one, which must stay in the class.
    on_board = user.seats.filter(match__code=match_code).values_list("name", flat=True).first()
    details = {"name": on_board or user.name, "note": note, "match_code": match_code}
    with writing():
        Report.objects.update_or_create(
            reporter=reporter, user=user, reason=reason, defaults=details
        )


def rename(staff: User | None, user: User, name: str = "", seen: str = "") -> None:
    """Without a name, one is made up. Given the one `seen`, a second press renames nobody.

    The names that were reported are removed, which the player may have left behind or used in
    one tournament only. With no such report, their own is. Raises a `Refusal`.
    """
    old, reported = user.name, _reported_names(user)
    if seen and seen != old and not reported:
        raise refusals.Refusal(_("That player has another name now."))
    name = name or _made_up_name()
    if user.is_guest:
        guests.name_guest(user, name)
    else:
        names.check_username(name, user)
        try:
            accounts.rename(user, name)
        except ValidationError as error:
            raise refusals.Malformed(error.messages[0]) from None
    note_rename(staff, user, old, removed=reported or {old})


def note_rename(staff: User | None, user: User, old: str, removed: set[str]) -> None:
    """Finish a rename, however it was made. Nobody may take the `removed` names again.

    If there are any, the names that were reported go with them.
    """
    with writing():
        reported = _reported_names(user)
        for name in removed | reported if removed else ():
            if not look_alike(name, user.name):
                RemovedName.objects.create(name=name)
        for copies in (user.seats, user.entries):
            copies.filter(name__in=reported | {old}).update(name=user.name)
        user.reports.filter(reason=Reason.NAME).delete()
        Renaming.objects.create(user=user, old_key=name_key(old))
        _log(staff, old, Action.RENAME, user.name)
    flow.refresh_open_matches(user)


def acknowledge_rename(user: User) -> None:
    with writing():
        user.renamings.all().delete()


def set_banned(staff: User | None, user: User, banned: bool) -> None:
    """A reported name goes too, or it would stay in others' histories and in old standings."""
    removal.set_banned(user, banned)
    if banned and _reported_names(user):
        rename(staff, user)
    with writing():
        if banned:
            user.reports.all().delete()
        _log(staff, user.name, Action.BAN if banned else Action.LIFT)


def void_points(staff: User | None, user: User) -> None:
    """Their matches stay in the history, but no longer count for them on the leaderboard."""
    with writing():
        lost = standings.void(user)
        user.reports.filter(reason=Reason.CHEATING).delete()
        _log(staff, user.name, Action.VOID, str(lost))


def dismiss(staff: User | None, user: User) -> None:
    with writing():
        if user.reports.all().delete()[0]:
            _log(staff, user.name, Action.DISMISS)


def _reported_names(user: User) -> set[str]:
    return set(user.reports.filter(reason=Reason.NAME).values_list("name", flat=True))


def _made_up_name() -> str:
    while not names.is_free(name := f"{guest_name().replace(' ', '')}{secrets.randbelow(1000)}"):
        pass
    return name


def _log(staff: User | None, player: str, action: Action, detail: str = "") -> None:
    by = staff.name if staff else ""
    StaffAction.objects.create(staff=by, player=player, action=action, detail=detail)
