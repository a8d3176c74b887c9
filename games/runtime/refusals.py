"""The reasons the site says no. Pages, sockets and the API all show these."""

from typing import TYPE_CHECKING

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, DataError
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

NOT_IN_PLAY = _("This match is not in play.")
ALREADY_BEGUN = _("This match has already begun.")


class Refusal(Exception):
    """Nothing was changed. `code` is stable; `detail` is a sentence for a person."""

    status = 409
    code = "not_possible"
    asks_for_code = False  # so its page has a field for one
    detail: "StrOrPromise" = _("That is not possible now.")

    def __init__(self, detail: "StrOrPromise | None" = None) -> None:
        if detail is not None:
            self.detail = detail
        super().__init__(self.code)


class TooFast(Refusal):
    status, code, detail = 429, "too_fast", _("That is too fast. Wait a little and try again.")

    def __init__(self, detail: "StrOrPromise | None" = None, retry_after: int = 1) -> None:
        """`retry_after` is the seconds until the same request could pass."""
        super().__init__(detail)
        self.retry_after = retry_after


class NoValidToken(Refusal):
    status, code = 401, "invalid_token"
    detail = _("Send a valid token in the Authorization header, after the word Bearer.")


class BadCredentials(Refusal):
    status, code, detail = 401, "bad_credentials", _("That name and password do not match.")


class Banned(BadCredentials):
    code, detail = "banned", _("This account is banned. Only the site’s staff can lift that.")


class NotFound(Refusal):
    status, code, detail = 404, "not_found", _("There is nothing at this address.")


class UnknownMatch(NotFound):
    code, detail = "unknown_match", _("No match has that code. Check it and try again.")
    asks_for_code = True


class Gone(NotFound):
    detail = _("Something that this needed has just been deleted.")


class Forbidden(Refusal):
    status, code, detail = 403, "forbidden", _("You may not do that.")


class NotYourSeat(Forbidden):
    code, detail = "not_your_seat", _("You are watching this match, not playing in it.")


class WrongMethod(Refusal):
    status, code = 405, "wrong_method"
    detail = _("This address cannot be opened that way.")


class Malformed(Refusal):
    status, code, detail = 422, "malformed", _("That request could not be understood.")


class OffTheBoard(Malformed):
    code, detail = "off_board", _("That line is not on this board.")


class NotPlaying(Refusal):
    code, detail = "not_playing", _("No round is being played right now.")


class StalePly(Refusal):
    code, detail = "stale_ply", _("The board had moved on. This is how it stands now.")


class NotYourTurn(Refusal):
    code, detail = "not_your_turn", _("It is not your turn.")


class LineIsTaken(Refusal):
    code, detail = "line_taken", _("That line is already drawn.")


class MatchFull(Refusal):
    code, detail = "match_full", _("Both seats are taken. You can watch instead.")


class NotClaimable(Refusal):
    code = "not_claimable"
    detail = _("You can claim the match once your opponent has timed out three times in a row.")


class Broken(Refusal):
    status, code = 500, "server_error"
    detail = _("Something went wrong on our side. Every line drawn so far is safe.")


class StorageTrouble(Refusal):
    status, code = 503, "unavailable"
    detail = _("The server could not reach its database. Please try again in a moment.")


class DiskFull(StorageTrouble):
    code = "disk_full"
    detail = _("The server’s disk is full, so that was not saved. Earlier lines are safe.")


def storage_refusal(error: Exception) -> StorageTrouble:
    """Words for a database that failed."""
    cause = error.__cause__
    full = (
        getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
        or getattr(cause, "sqlstate", "") == "53100"
    )
    return DiskFull() if full else StorageTrouble()


def data_refusal(error: Exception) -> Refusal | None:
    """Words for a row that was deleted meanwhile, or for a value that no row can hold."""
    cause = error.__cause__
    is_orphan = (
        getattr(cause, "sqlite_errorname", "") == "SQLITE_CONSTRAINT_FOREIGNKEY"
        or getattr(cause, "sqlstate", "") == "23503"
    )
    is_unsaved = isinstance(error, DatabaseError) and "did not affect any rows" in str(error)
    if is_orphan or is_unsaved or isinstance(error, ObjectDoesNotExist):
        return Gone()
    return Malformed() if isinstance(error, DataError) else None
