from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver

from games.features.classes.services import classrooms, homework
from games.features.study.signals import exercise_tried
from games.models import User
from games.signals import user_deleting


@receiver(exercise_tried)
def note_try(user_id: int, key: str, lines: Sequence[int], is_right: bool, **kwargs: Any) -> None:
    homework.note_try(user_id, key, lines, is_right)


@receiver(user_deleting)
def forget_teacher(user: User, **kwargs: Any) -> None:
    classrooms.forget_teacher(user)
