from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.rules import Position, Start
from games.runtime import limits
from games.runtime.addresses import address_of
from games.web.typed import whole_number
from games.web.visitors import visible_match


@require_safe
@cache_control(private=True, max_age=300)
def picture(request: HttpRequest, code: str) -> HttpResponse:
    """The latest board, or the `round` and `ply` that a replay's address names."""
    from games.display.preview import preview_png  # Pillow, which most processes never need

    state = visible_match(request, code).with_users()
    limits.PREVIEWS.spend(address_of(request))
    match = state.match
    number, ply = (whole_number(request.GET, name, None) for name in ("round", "ply"))
    round_ = (number and match.rounds.filter(number=number).first()) or state.round
    position = round_.position if round_ else Position.opening(match.board, Start(match.start))
    if ply is not None:
        position = position.at(ply)
    return HttpResponse(preview_png(position, state.marks), content_type="image/png")
