from django.urls import path

from games.features.notifications import offline, views

urlpatterns = [
    path("notifications/", views.page, name="notifications"),
    path("notifications/on/", views.subscribe, name="subscribe"),
    path("notifications/off/", views.unsubscribe, name="unsubscribe"),
    path("notifications/state/", views.push_state, name="push-state"),
    path("waiting/", views.waiting, name="waiting"),
    path("waiting/next/", views.next_waiting, name="next-waiting"),
    path("worker.js", offline.worker, name="service-worker"),
    path("offline/", offline.page, name="offline"),
]
