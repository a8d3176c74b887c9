from django.urls import path

from games.web import learn

urlpatterns = [
    path("learn/", learn.course, name="learn"),
]
