from games.records.phrase import Phrase, gettext_noop

_EXCERPT_LENGTH = 24


class RecordError(ValueError):
    """A record that cannot be read. `phrase` says why, ready to be translated."""

    def __init__(self, template: str, **facts: object) -> None:
        self.phrase = Phrase(template, facts)
        super().__init__(str(self.phrase))

    def __reduce__(self) -> tuple[object, ...]:
        """Its sentence is no template, so `__init__` must not see it again."""
        return ValueError.__new__, (type(self), *self.args), vars(self)


class SizeNeeded(RecordError):
    """The record neither states its board's size nor fills a board."""

    def __init__(self, template: str = "") -> None:
        super().__init__(
            template
            or gettext_noop(
                "This record does not state the size of its board, and its lines do not "
                "fill one. Give the size in boxes, such as 5x5."
            )
        )


def unreadable_move(number: int, text: str, example: str) -> RecordError:
    return RecordError(
        gettext_noop("Move %(number)d: cannot read “%(text)s”. A move looks like %(example)s."),
        number=number,
        text=excerpt(text),
        example=example,
    )


def excerpt(text: str) -> str:
    """Enough of the text to find it by, and nothing that a terminal would act on."""
    shown = "".join(char if char.isprintable() else " " for char in text[:_EXCERPT_LENGTH])
    return shown.strip() + "…" * (len(text) > _EXCERPT_LENGTH)
