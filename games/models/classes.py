"""A released migration names this function here, so it cannot move to the classes app."""

from games.models.match import new_code


def new_secret() -> str:
    return new_code() + new_code()
