from django.urls import path

from games.features.lobby.views import blocks, challenges, people, rooms

urlpatterns = [
    path("watch/", rooms.page, name="lobby"),
    path("watch/open/", rooms.open_public_room, name="open-public-room"),
    path("players/", people.find, name="find-player"),
    path("play/people/", people.last_played, name="last-played"),
    path("m/<code>/again/", people.again, name="again"),
    path("watch/featured/", rooms.featured_board, name="featured"),
    path("players/<name>/challenge/", challenges.challenge, name="challenge"),
    path("players/<name>/block/", blocks.block_account, name="block"),
    path("challenges/", challenges.banner, name="invitations"),
    path("m/<code>/decline/", challenges.decline, name="decline"),
    path("m/<code>/block/", blocks.block_opponent, name="block-opponent"),
    path("accounts/challenges/", challenges.set_who_may_challenge, name="who-may-challenge"),
    path("accounts/blocks/", blocks.page, name="blocks"),
    path("accounts/blocks/<id:user_id>/lift/", blocks.unblock, name="unblock"),
]
