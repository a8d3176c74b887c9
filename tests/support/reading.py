"""What a page says, without its markup."""

import html
import re

from django.utils.html import strip_tags


def words(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def inside(response, tag, attribute):
    """The markup of the first such element, which must hold no other of its kind."""
    return re.search(rf"<{tag}[^>]*{attribute}.*?</{tag}>", response.text, re.S)[0]
