from django.utils.html import format_html

from games.refusals import Refusal


def notice(refusal: Refusal) -> str:
    """A fragment for the alert that every page has."""
    return format_html(
        '<div id="notice" hx-swap-oob="innerHTML"><p data-error="{}">{}</p></div>',
        refusal.code,
        refusal.detail,
    )
