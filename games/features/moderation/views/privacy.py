from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    own_words = settings.DATA_DIR / "privacy.txt"
    context = {
        "contact": settings.CONTACT,
        "backups": settings.DAILY_BACKUPS,
        "own_words": own_words.read_text("utf-8", "replace") if own_words.is_file() else "",
    }
    return render(request, "moderation/privacy.html", context)
