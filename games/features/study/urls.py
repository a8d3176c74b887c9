from django.urls import path

from games.features.study.views import (
    analysis,
    insights,
    learn,
    own_puzzles,
    puzzles,
    review,
    thinking,
)

urlpatterns = [
    path("learn/", learn.course, name="learn"),
    path("learn/rules/", learn.rules, name="rules"),
    path("learn/<slug>/", learn.lesson, name="lesson"),
    path("learn/<slug>/try/", learn.try_lesson, name="try-lesson"),
    path("puzzles/", puzzles.following, name="puzzles"),
    path("puzzles/themes/", puzzles.themes, name="puzzle-themes"),
    path("puzzles/daily/", puzzles.daily, name="daily-puzzle"),
    path("puzzles/next/", puzzles.following, name="next-puzzle"),
    path("puzzles/yours/", own_puzzles.listing, name="own-puzzles"),
    path("puzzles/yours/search/", own_puzzles.search, name="search-own-rounds"),
    path("puzzles/<int:number>/", puzzles.puzzle, name="puzzle"),
    path("puzzles/<int:number>/try/", puzzles.try_puzzle, name="try-puzzle"),
    path("insights/", insights.page, name="insights"),
    path("analysis/", analysis.board, name="analysis"),
    path("analysis/shapes/", analysis.shapes, name="analysis-shapes"),
    path("analysis/values/", analysis.values, name="analysis-values"),
    path("analysis/think/", thinking.think, name="think-longer"),
    path("analysis/play/", analysis.play_on, name="play-on"),
    path("m/<code>/review/", review.page, name="review"),
    path("m/<code>/review/begin/", review.begin, name="begin-review"),
    path("m/<code>/review/progress/", review.progress, name="review-progress"),
    path("m/<code>/puzzle/", own_puzzles.puzzle, name="own-puzzle"),
    path("m/<code>/puzzle/try/", own_puzzles.try_puzzle, name="try-own-puzzle"),
]
