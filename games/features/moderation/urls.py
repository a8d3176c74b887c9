from django.urls import path

from games.features.moderation.views import privacy, queue, renamed, reports

urlpatterns = [
    path("privacy/", privacy.page, name="privacy"),
    path("players/<name>/report/", reports.of_account, name="report-account"),
    path("m/<code>/report/", reports.of_opponent, name="report-opponent"),
    path("accounts/renamed/", renamed.acknowledge, name="renamed"),
    path("staff/", queue.page, name="staff"),
    path("staff/players/<id:user_id>/", queue.act, name="staff-act"),
]
