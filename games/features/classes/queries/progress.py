"""Who has done which task, when, and in how many tries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.features.classes.models import Homework, Task, TaskKind, Try
from games.features.groups.models import Member
from games.features.study.models import Solved
from games.models import Outcome, Seat

# Unfinished homework stays on a pupil's home page this long after it was due.
REMIND_FOR = timedelta(days=14)


@dataclass(slots=True)
class Mark:
    """One pupil at one task. Tries count from when it was set, up to the one that worked."""

    homework: Homework
    done_at: datetime | None = None
    tries: int = 0
    saw_answer: bool = False

    @property
    def is_late(self) -> bool:
        return self.done_at is not None and self.done_at > self.homework.due_at

    @property
    def was_done_before(self) -> bool:
        return self.done_at is not None and self.done_at < self.homework.set_at

    def count(self, moment: datetime, worked: bool) -> None:
        """Call in order of time."""
        if self.done_at is None:
            self.tries += moment >= self.homework.set_at
            self.done_at = moment if worked else None


def marks(homework: Homework, tasks: list[Task], pupils: list[Member]) -> list[list[Mark]]:
    """A row for each pupil."""
    found: dict[tuple[int, str], Mark] = defaultdict(lambda: Mark(homework))
    users, keys = [pupil.user_id for pupil in pupils], [task.key for task in tasks]
    solved = Solved.objects.filter(user__in=users, key__in=keys)
    solved_at = {row[:2]: row[2] for row in solved.values_list("user", "key", "solved_at")}
    for cell, moment in solved_at.items():
        if moment < homework.set_at:
            found[cell].done_at = moment
    tries = Try.objects.filter(task__in=tasks, member__in=pupils).order_by("pk")
    columns = "member__user", "task__key", "made_at", "is_right", "lines"
    for user_id, key, moment, is_right, lines in tries.values_list(*columns):
        mark = found[user_id, key]
        if lines:
            mark.count(moment, is_right)
        elif mark.done_at is None:
            mark.saw_answer = True
    for cell, moment in solved_at.items():  # such as before the pupil joined the class
        found[cell].done_at = found[cell].done_at or moment
    levels = [task.key for task in tasks if task.kind == TaskKind.LEVEL]
    played = matches_against(levels, users).values_list("user", "against", "ended", "level_beaten")
    for user_id, level, moment, beaten in played if levels else ():
        found[user_id, level].count(moment, beaten == level)
    return [[found[user_id, key] for key in keys] for user_id in users]


def matches_against(levels: list[str], user_ids: list[int]) -> QuerySet:
    """These users' seats in the matches that they finished against these levels, oldest first."""
    decided = Seat.objects.filter(user__in=user_ids, outcome__in=[Outcome.WON, Outcome.LOST])
    seats = decided.annotate(against=F("match__seats__level"), ended=F("match__ended_at"))
    return seats.filter(against__in=levels, match__seat_count=2).order_by("ended")


def tally(homework: Homework, pupil: Member) -> tuple[int, int]:
    """Tasks done, and tasks set."""
    (row,) = marks(homework, list(homework.tasks.all()), [pupil])
    return sum(mark.done_at is not None for mark in row), len(row)


def outstanding(pupil: Member, most: int) -> list[tuple[Homework, int, int]]:
    """With its tally, the soonest due first."""
    recent = pupil.group.classroom.homework.filter(due_at__gte=timezone.now() - REMIND_FOR)
    tallied = [(it, *tally(it, pupil)) for it in recent.order_by("due_at")[: 3 * most]]
    return [(homework, done, total) for homework, done, total in tallied if done < total][:most]
