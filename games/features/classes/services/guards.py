"""What the other services here check and lock."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.utils.translation import gettext as _

from games.features.classes.models import Classroom
from games.features.groups.models import MAX_MEMBER_NAME, Member
from games.names import looks, tidy_name
from games.runtime import refusals
from games.services.locking import exclusive


def class_lock(classroom_id: int) -> AbstractContextManager[None]:
    return exclusive(f"class {classroom_id}")


@contextmanager
def locked_class(classroom_id: int) -> Iterator[Classroom]:
    with class_lock(classroom_id):
        taught = Classroom.objects.filter(pk=classroom_id, members__is_organiser=True)
        if (classroom := taught.first()) is None:  # with no teacher, it is being deleted
            raise refusals.NotFound(_("This class has been deleted."))
        yield classroom


def require_teacher(member: Member) -> None:
    if not member.is_organiser:
        raise refusals.Forbidden(_("Only a teacher of this class can do that."))


def real_name(typed: str) -> str:
    """No word is refused: a real name is what it is, and only the class sees it."""
    name = tidy_name(typed)
    if len(name) > MAX_MEMBER_NAME:
        said = {"name": name[:20], "most": MAX_MEMBER_NAME}
        raise refusals.Malformed(_("“%(name)s…” is longer than %(most)d characters.") % said)
    if not name or looks.shows_nothing(name):
        raise refusals.Malformed(_("That name shows nothing. Use some letters."))
    if looks.piles_marks(name):
        raise refusals.Malformed(_("That name piles too many marks on one letter."))
    return name
