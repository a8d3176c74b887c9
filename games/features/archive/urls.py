from django.urls import path

from games.features.archive.views import batches, downloads, imports

urlpatterns = [
    path("import/", imports.import_page, name="import"),
    path("import/<int:number>/", batches.page, name="import-batch"),
    path("import/<int:number>/undo/", batches.undo, name="undo-import-batch"),
    path("import/<int:number>/player/", batches.say_who, name="import-batch-player"),
    path("m/<code>/import/names/", imports.correct_names, name="import-names"),
    path("m/<code>/import/player/", imports.say_who, name="import-player"),
    path("m/<code>/import/reread/", imports.read_the_other_way, name="reread-import"),
    path("m/<code>/import/remove/", imports.remove, name="remove-import"),
    path("m/<code>/export/", downloads.export, name="export"),
    path("accounts/data/matches.zip", downloads.download, name="download"),
]
