"""Setting homework, and keeping pupils' tries at it."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.classes import limits
from games.features.classes.models import Homework, Task, TaskKind, Try
from games.features.classes.services.classrooms import checked_title
from games.features.classes.services.guards import locked_class, require_teacher
from games.features.groups.models import Member
from games.runtime import refusals
from games.services.locking import writing


def assign(
    teacher: Member, title: str, due_at: datetime, tasks: Sequence[tuple[TaskKind, str]]
) -> Homework:
    """`tasks` are kinds and keys. Sent twice, it is set once."""
    require_teacher(teacher)
    title, tasks = checked_title(title), list(dict.fromkeys(tasks))
    if not 1 <= len(tasks) <= limits.MAX_TASKS:
        raise refusals.Malformed(_("Choose 1 to %(most)d tasks.") % {"most": limits.MAX_TASKS})
    if due_at < timezone.now():
        raise refusals.Malformed(_("That date has passed."))
    with locked_class(teacher.group_id) as classroom:
        for same in classroom.homework.filter(title=title, due_at=due_at):
            if list(same.tasks.order_by("pk").values_list("kind", "key")) == tasks:
                return same
        if classroom.homework.count() >= limits.MAX_HOMEWORK:
            raise refusals.Refusal(_("This class has too much homework. Delete some first."))
        homework = classroom.homework.create(title=title, due_at=due_at)
        Task.objects.bulk_create(Task(homework=homework, kind=kind, key=key) for kind, key in tasks)
        return homework


def move(teacher: Member, homework: Homework, due_at: datetime) -> None:
    require_teacher(teacher)
    with writing():
        Homework.objects.filter(pk=homework.pk).update(due_at=due_at)


def withdraw(teacher: Member, homework: Homework) -> None:
    require_teacher(teacher)
    with writing():
        homework.delete()


def note_try(user_id: int, key: str, lines: Sequence[int], is_right: bool) -> None:
    """Nothing is kept of a position that nobody has set this user, or once they have solved it."""
    places = Member.objects.players().filter(
        user=user_id, group__classroom__homework__tasks__key=key
    )
    for member_id, task_id in places.values_list("pk", "group__classroom__homework__tasks"):
        with writing():
            earlier = Try.objects.filter(member=member_id, task=task_id)
            has_room = is_right or earlier.count() < limits.MAX_TRIES_KEPT
            if has_room and not earlier.filter(is_right=True).exists():
                drawn = " ".join(map(str, lines))
                Try.objects.create(
                    member_id=member_id, task_id=task_id, lines=drawn, is_right=is_right
                )
