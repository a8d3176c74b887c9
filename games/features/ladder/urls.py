from django.urls import path

from games.features.ladder import views

urlpatterns = [
    path("ladder/", views.ladder, name="ladder"),
    path("ladder/<level>/play/", views.play, name="ladder-play"),
    path("m/<code>/next-opponent/", views.next_opponent, name="next-opponent"),
    path("m/<code>/lesson/", views.lesson, name="lesson-after-loss"),
]
