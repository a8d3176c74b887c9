"""A class, made through the services."""

from datetime import timedelta

from django.utils import timezone

from games.coach.lessons import LESSONS
from games.coach.puzzles import all_puzzles
from games.features.classes.models import TaskKind
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms, homework

NAMES = ["Mira Quill", "Tobias Fenn", "Mira Quill"]


def taught_by(user, names=NAMES):
    """Returns the teacher's place, and the pupils'."""
    classroom = classrooms.create(user, "127.0.0.1", "Year 7", names)
    return classroom.members.get(user=user), pupils_of(classroom)


def joined(teacher, user, name):
    """With an account of their own, by the class's code."""
    classrooms.set_joining(teacher, True)
    teacher.group.classroom.refresh_from_db()
    return classrooms.join(teacher.group.classroom, teacher.group.classroom.pupil_code, user, name)


def set_homework(teacher):
    """The first lesson, the first puzzle, and the weakest level."""
    tasks = [(TaskKind.LESSON, LESSONS[0].key), (TaskKind.PUZZLE, all_puzzles()[0].key)]
    due_at = timezone.now() + timedelta(days=7)
    return homework.assign(teacher, "Week 1", due_at, [*tasks, (TaskKind.LEVEL, "beginner")])
