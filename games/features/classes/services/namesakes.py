"""The second of a name in a class is "Sam Lee (2)", and stays so when the first has gone."""

from itertools import count

from games.models import Member
from games.names import name_key


def number(classroom_id: int, pupils: list[Member]) -> None:
    """Set `namesake` on new or renamed pupils, under the class's lock."""
    changed = [pupil.pk for pupil in pupils if pupil.pk]
    others = Member.objects.filter(classroom=classroom_id, teaches=False).exclude(pk__in=changed)
    shown = {name_key(str(other)) for other in others}
    latest = {name_key(other.name): other.namesake for other in others.order_by("namesake")}
    for pupil in pupils:
        for namesake in count(latest.get(key := name_key(pupil.name), 0) + 1):
            pupil.namesake = latest[key] = namesake
            if name_key(str(pupil)) not in shown:  # a list may have its own "Sam Lee (2)"
                break
        shown.add(name_key(str(pupil)))
