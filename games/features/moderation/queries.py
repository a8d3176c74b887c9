from django.db.models import Q, QuerySet

from games.models import Renaming, User
from games.names import name_key, tidy_name


def players_named(typed: str) -> QuerySet[User]:
    """Guests too, and whoever had this name until staff changed it without their knowing."""
    name = tidy_name(typed)
    renamed = Renaming.objects.filter(old_key=name_key(name)).values("user")
    found = Q(name_key=name_key(name), is_guest=False) | Q(pk__in=renamed)
    for spelling in {name, name.title(), name.lower()}:  # SQLite knows the case of ASCII only
        found |= Q(display_name__iexact=spelling, is_guest=True)
    return User.objects.filter(found)
