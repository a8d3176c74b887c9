from django.utils.translation import get_language_bidi


def in_order(figures: str) -> str:
    """Keeps "3–1" or "5×6" from being turned round in right-to-left text."""
    return f"\u2066{figures}\u2069" if get_language_bidi() else figures
