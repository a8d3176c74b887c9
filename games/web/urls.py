from django.contrib.auth.views import LogoutView
from django.urls import path, re_path

from games.web import (
    accounts,
    api_docs,
    bots,
    codes,
    history,
    home,
    installing,
    leaderboard,
    match,
    own_data,
    passwords,
    preview,
    profile,
    ratings,
    replay,
)
from games.web.visitors import account_required

MATCH_ACTIONS = ("next-round", "resign-round", "resign-match", "claim", "take-back", "computers")

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play, name="play"),
    path("join/", home.enter_code, name="enter-code"),
    path("healthz", home.healthz, name="healthz"),
    re_path(r"^m/(?P<code>[^/A-Z -]*[A-Z -][^/]*)/", codes.in_capitals, name="typed-match"),
    path("m/<code>/", match.page, name="match"),
    path("m/<code>/join/", match.join, name="join"),
    path("m/<code>/cancel/", match.cancel, name="cancel"),
    path("m/<code>/rematch/", match.rematch, name="rematch"),
    path("m/<code>/hint/", match.hint, name="hint"),
    *(path(f"m/<code>/{name}/", match.act, {"action": name}, name=name) for name in MATCH_ACTIONS),
    path("m/<code>/replay/", replay.replay, name="replay"),
    path("m/<code>/preview.png", preview.picture, name="preview"),
    path("history/", history.page, name="history"),
    path("leaderboard/", leaderboard.points, name="leaderboard"),
    path("leaderboard/ratings/", ratings.table, name="ratings"),
    path("players/<name>/", profile.page, name="profile"),
    path("accounts/", accounts.own_settings, name="settings"),
    path("accounts/signup/", accounts.sign_up, name="signup"),
    path("accounts/login/", accounts.sign_in, name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/name/", accounts.guest_name, name="guest-name"),
    path("accounts/password/", account_required(passwords.Change.as_view()), name="password"),
    path("accounts/reset/", passwords.Reset.as_view(), name="reset"),
    path("accounts/reset/<uidb64>/<token>/", passwords.Choose.as_view(), name="reset-choose"),
    path("accounts/tokens/", bots.page, name="tokens"),
    path("accounts/tokens/<id:token_id>/revoke/", bots.revoke, name="revoke-token"),
    path("accounts/bot/", bots.become_bot, name="become-bot"),
    path("accounts/data/", own_data.page, name="own-data"),
    path("accounts/delete/", own_data.delete, name="delete-account"),
    path("api/v1/docs", api_docs.page, name="api-docs"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
]
