from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.notifications import browsers, keys, limits, queries, services
from games.runtime import refusals
from games.web.visitors import player


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "notifications/page.html", browsers.switch_context(request))


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    user = player(request)
    endpoint, p256dh, auth = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        if browsers.is_shared(request.session):
            raise refusals.Forbidden(browsers.NOT_WHEN_SHARED)
        limits.SUBSCRIPTIONS.spend(user.pk)
        session_key, language = browsers.session_key(request), get_language() or ""
        subscription = services.subscribe(user, endpoint, p256dh, auth, language, session_key)
    except refusals.Refusal as refusal:
        return JsonResponse({"detail": str(refusal.detail)}, status=refusal.status)
    browsers.remember(request, response := HttpResponse(status=204), subscription)
    return response


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    browsers.forget(request)
    return HttpResponse(status=204)


@require_safe
@never_cache
def push_state(request: HttpRequest) -> JsonResponse:
    """Whether this session turned push on, and what a service worker needs to subscribe again."""
    if not browsers.wants_push(request):
        return JsonResponse({"wanted": False})
    return JsonResponse({"wanted": True, "key": keys.public_text(), "token": get_token(request)})


@require_safe
@never_cache
def waiting(request: HttpRequest) -> JsonResponse:
    on_show = request.GET.get("not", "")
    return JsonResponse(queries.waiting_count(request.user.pk, on_show, is_following=True))


@require_safe
@never_cache
def next_waiting(request: HttpRequest) -> HttpResponse:
    codes = [code for code in queries.waiting_on(request.user.pk) if code != request.GET.get("not")]
    return redirect("match", codes[0]) if codes else redirect("home")
