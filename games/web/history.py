"""Past matches: the list, and stepping through one."""

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.display.replay import replay_context
from games.models import Mode, Outcome, Seat
from games.names import MAX_NAME
from games.queries import history
from games.queries.paging import page_of
from games.queries.sight import name_seats
from games.runtime import refusals
from games.web.choices import Choice, choices
from games.web.typed import whole_number
from games.web.visitors import known_user, match_with_rounds

PAGE_SIZE = 20
KINDS = dict([("", _("Any")), *Mode.choices])
RESULTS = dict([("", _("Any")), *Outcome.choices])


class FilterForm(forms.Form):
    opponent = forms.CharField(label=_("Opponent"), max_length=MAX_NAME, required=False)
    kind = forms.ChoiceField(choices=KINDS, required=False)
    result = forms.ChoiceField(choices=RESULTS, required=False)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    user, form = known_user(request), FilterForm(request.GET, label_suffix="")
    seats: QuerySet[Seat] = Seat.objects.none()
    if form.is_valid() and user:
        seats = history.filtered(user, **form.cleaned_data)
    found = page_of(seats, request.GET.get("page"), PAGE_SIZE)
    entries = history.entries(found.rows, request.user.pk)
    chosen = {name: value for name, value in form.cleaned_data.items() if value}
    context = {
        "form": form,
        "page": found,
        "entries": entries,
        "chosen": chosen,
        "in_force": [_without(name, chosen) for name in chosen],
        "kinds": choices("kind", KINDS, chosen),
        "results": choices("result", RESULTS, chosen),
    }
    return render(request, "history.html", context)


def _without(name: str, chosen: dict[str, str]) -> Choice:
    label = {"kind": KINDS, "result": RESULTS}.get(name, {}).get(chosen[name], chosen[name])
    others = {other: value for other, value in chosen.items() if other != name}
    return Choice(str(label), reverse("history", query=others), is_current=True)


@require_safe
def replay(request: HttpRequest, code: str) -> HttpResponse:
    state, rounds = match_with_rounds(request, code)
    if not rounds:
        return redirect(state.match)
    number = whole_number(request.GET, "round", 1)
    if not 1 <= number <= len(rounds):
        raise refusals.NotFound(_("This match has no such round."))
    name_seats(request.user.pk, state)
    context = replay_context(state, rounds, rounds[number - 1], whole_number(request.GET, "ply", 0))
    return render(request, "match/replay.html", context)
