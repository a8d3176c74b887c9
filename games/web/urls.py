from django.contrib.auth.views import LogoutView
from django.urls import include, path

from games.web import accounts, history, home, leaderboard, match, passwords, profile, replay
from games.web.visitors import account_required

MATCH_ACTIONS = ("next-round", "resign-round", "resign-match", "claim", "take-back")

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play, name="play"),
    path("join/", home.enter_code, name="enter-code"),
    path("healthz", home.healthz, name="healthz"),
    path("m/<code>/", match.page, name="match"),
    path("m/<code>/join/", match.join, name="join"),
    path("m/<code>/cancel/", match.cancel, name="cancel"),
    path("m/<code>/rematch/", match.rematch, name="rematch"),
    path("m/<code>/hint/", match.hint, name="hint"),
    *(path(f"m/<code>/{name}/", match.act, {"action": name}, name=name) for name in MATCH_ACTIONS),
    path("m/<code>/replay/", replay.replay, name="replay"),
    path("", include("games.features.study.urls")),
    path("", include("games.web.community_urls")),
    path("history/", history.page, name="history"),
    path("leaderboard/", leaderboard.points, name="leaderboard"),
    path("players/<name>/", profile.page, name="profile"),
    path("accounts/", accounts.own_settings, name="settings"),
    path("accounts/signup/", accounts.sign_up, name="signup"),
    path("accounts/login/", accounts.sign_in, name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/name/", accounts.guest_name, name="guest-name"),
    path("accounts/password/", account_required(passwords.Change.as_view()), name="password"),
    path("accounts/reset/", passwords.Reset.as_view(), name="reset"),
    path("accounts/reset/<uidb64>/<token>/", passwords.Choose.as_view(), name="reset-choose"),
]
