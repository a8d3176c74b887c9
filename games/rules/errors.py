class IllegalLine(ValueError):
    """A line that the rules do not allow."""


class OffBoard(IllegalLine):
    """No such line exists on this board."""


class LineTaken(IllegalLine):
    """The line is already drawn."""
