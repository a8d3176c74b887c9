from django.urls import path

from games.features.moderation.views import players, queue

urlpatterns = [
    path("privacy/", players.privacy, name="privacy"),
    path("players/<name>/report/", players.of_account, name="report-account"),
    path("m/<code>/report/", players.of_opponent, name="report-opponent"),
    path("accounts/renamed/", players.acknowledge, name="renamed"),
    path("staff/", queue.page, name="staff"),
    path("staff/players/<id:user_id>/", queue.act, name="staff-act"),
]
