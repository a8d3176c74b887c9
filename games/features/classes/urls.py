from django.urls import include, path
from django.views.generic import RedirectView

from games.features.classes.views import (
    cards,
    classroom,
    homework,
    joining,
    lists,
    marks,
    people,
    worksheets,
)

of_a_class = [
    path("", classroom.page, name="class"),
    path("settings/", classroom.settings, name="class-settings"),
    path("delete/", classroom.delete, name="class-delete"),
    path("tournament/", classroom.start_tournament, name="class-tournament"),
    path("add/", lists.add_pupils, name="class-add"),
    path("cards/", cards.sheet, name="class-cards"),
    path("people/<id:member_id>/", people.pupil, name="pupil"),
    path("people/<id:member_id>/card/", people.replace_card, name="pupil-card"),
    path("people/<id:member_id>/release/", people.release, name="pupil-release"),
    path("people/<id:member_id>/remove/", people.remove, name="class-remove"),
    path("homework/", homework.assign, name="homework-assign"),
    path("homework/<id:homework_id>/", homework.page, name="homework"),
    path("homework/<id:homework_id>/change/", homework.change, name="homework-change"),
    path("homework/<id:homework_id>/play/", homework.play, name="homework-play"),
    path("homework/<id:homework_id>/marks.xlsx", marks.download, {"kind": "xlsx"}, "homework-xlsx"),
    path("homework/<id:homework_id>/marks.csv", marks.download, name="homework-marks"),
    path("homework/<id:homework_id>/<id:member_id>/", marks.tries, name="homework-tries"),
]

urlpatterns = [
    path("classes/", RedirectView.as_view(pattern_name="groups")),
    path("classes/new/", lists.new_class, name="class-create"),
    path("classes/join/<secret>/", joining.join, name="class-join"),
    path("classes/<code>/", include(of_a_class)),
    path("card/<secret>/", cards.sign_in, name="card"),
    path("accounts/claim/", cards.claim, name="claim-account"),
    path("worksheets/", worksheets.choose, name="worksheets"),
    path("worksheets/puzzles/", worksheets.puzzles, name="worksheet"),
    path("worksheets/grids/", worksheets.grids, name="blank-grids"),
]
