from django.urls import path

from games.features.archive import views

urlpatterns = [
    path("import/", views.import_page, name="import"),
    path("m/<code>/export/", views.export, name="export"),
    path("accounts/data/matches.zip", views.download, name="download"),
]
