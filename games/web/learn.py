from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.display.guide import guide_diagrams


@require_safe
def course(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/learn.html", {"diagrams": guide_diagrams()})
