from django.utils.html import format_html

from games.runtime.refusals import Refusal


def notice(refusal: Refusal) -> str:
    """A fragment for the alert that every page has."""
    return format_html(
        '<div id="notice" role="alert" hx-swap-oob="morph"><p data-error="{}">{}</p></div>',
        refusal.code,
        refusal.detail,
    )
