from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from games.features.lobby.views import blocks, invitations
from games.features.lobby.views import rooms as lobby
from games.features.tournaments.views import host as club_host
from games.features.tournaments.views import players as club
from games.web import api_docs, bots, installing, own_data, preview, profile, ratings


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # a longer number would overflow the database's integers


register_converter(IdConverter, "id")

club_night = [
    path("", club.page, name="club-night"),
    path("join/", club.join, name="club-join"),
    path("leave/", club.leave, name="club-leave"),
    path("host/", club_host.screen, name="club-host"),
    path("start/", club_host.start, name="club-start"),
    path("end/", club_host.end, name="club-end"),
    path("results.csv", club_host.results, name="club-results"),
    path("players/<id:entrant_id>/", club_host.rename, name="club-rename"),
    path("players/<id:entrant_id>/remove/", club_host.remove, name="club-remove"),
]

urlpatterns = [
    path("leaderboard/ratings/", ratings.table, name="ratings"),
    path("watch/", lobby.page, name="lobby"),
    path("watch/open/", lobby.open_public_room, name="open-public-room"),
    path("players/", lobby.find_player, name="find-player"),
    path("players/<name>/challenge/", profile.challenge, name="challenge"),
    path("players/<name>/block/", blocks.block_account, name="block"),
    path("challenges/", invitations.banner, name="invitations"),
    path("m/<code>/decline/", invitations.decline, name="decline"),
    path("m/<code>/block/", blocks.block_opponent, name="block-opponent"),
    path("m/<code>/preview.png", preview.picture, name="preview"),
    path("m/<code>/club/", club.back_from_match, name="club-return"),
    path("club/", club.front, name="club"),
    path("club/new/", club_host.create, name="club-create"),
    path("club/<code>/", include(club_night)),
    path("accounts/blocks/", blocks.page, name="blocks"),
    path("accounts/blocks/<id:user_id>/lift/", blocks.unblock, name="unblock"),
    path("accounts/tokens/", bots.page, name="tokens"),
    path("accounts/tokens/<id:token_id>/revoke/", bots.revoke, name="revoke-token"),
    path("accounts/bot/", bots.become_bot, name="become-bot"),
    path("accounts/data/", own_data.page, name="own-data"),
    path("accounts/data/matches.zip", own_data.download, name="download"),
    path("accounts/delete/", own_data.delete, name="delete-account"),
    path("api/v1/docs", api_docs.page, name="api-docs"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
]
