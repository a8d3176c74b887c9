"""The opponents, weakest first."""

LEVELS = ("beginner", "practice", "club", "expert", "master")
DEFAULT_LEVEL = "practice"
COMPILED_LEVELS = ("expert", "master")


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f"the level is one of {', '.join(LEVELS)}")
