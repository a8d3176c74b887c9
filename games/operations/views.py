"""For monitors, for Prometheus once the operator sets a token, and for pages in an outage."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.api.root import refused
from games.models import Line, Match, Outgoing, Pulse, Status, User
from games.operations import daily_backups, health
from games.referee.thinking import pool
from games.runtime import limits, refusals, trouble
from games.runtime.addresses import address_of


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if illness := health.illness():
        return JsonResponse(
            {"status": "failing", "detail": illness, "engines": pool.ready}, status=503
        )
    return JsonResponse({"status": "ok", "engines": pool.ready})


@require_safe
@never_cache
def up(request: HttpRequest) -> HttpResponse:
    """For a page that has lost its socket: a new one needs the server and its database."""
    Pulse.objects.exists()
    return HttpResponse(status=204)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise refusals.NotFound
    limits.API_REQUESTS.spend(address_of(request))
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        return refused(request, refusals.NoValidToken())

    import prometheus_client as prometheus

    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    for name, meaning, value in _readings():
        if name.endswith("_total"):
            prometheus.Counter(f"doublecross_{name}", meaning, registry=registry).inc(value)
        else:
            prometheus.Gauge(f"doublecross_{name}", meaning, registry=registry).set(value)
    prometheus.disable_created_metrics()
    text = prometheus.generate_latest(registry)
    return HttpResponse(text, content_type="text/plain; version=0.0.4; charset=utf-8")


def _readings() -> Iterator[tuple[str, str, float]]:
    is_well = health.illness() is None
    yield "healthy", "1 if /healthz would answer 200", is_well
    yield "engines_ready", "This process's warm engine workers", pool.ready
    yield "database_failures_total", "Failures that this process met", trouble.seen.failures
    newest = [path.stat().st_mtime for path in daily_backups.kept()[-1:]]
    yield "last_backup_timestamp_seconds", "The newest daily backup, or 0", sum(newest)
    if not is_well:
        return
    for status in (Status.PLAYING, Status.WAITING):
        yield (
            f"matches_{status}",
            f"Matches that are {status}",
            Match.objects.filter(status=status).count(),
        )
    # The highest id: counting the rows would read them all.
    for name, model in (("lines", Line), ("matches", Match), ("users", User)):
        highest = model._base_manager.aggregate(it=Max("pk"))["it"] or 0
        yield f"{name}_total", f"New {name}, ever", highest
    yield "outbox_messages", "Messages that wait to be sent", Outgoing.objects.count()
    now = timezone.now()
    oldest = Match.objects.filter(due_at__lt=now).aggregate(it=Min("due_at"))["it"] or now
    yield "deadline_delay_seconds", "How far the referee is behind", (now - oldest).total_seconds()
