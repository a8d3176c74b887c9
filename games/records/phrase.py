"""Sentences made where Django is not imported, and translated where they are shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


def gettext_noop(template: str) -> str:
    """`makemessages` collects strings by this function's name."""
    return template


@dataclass(frozen=True, slots=True)
class Phrase:
    template: str
    facts: Mapping[str, object] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        facts = {
            name: fact.render(translate) if isinstance(fact, Phrase) else fact
            for name, fact in self.facts.items()
        }
        return translate(self.template) % facts

    def __str__(self) -> str:
        return self.render()
