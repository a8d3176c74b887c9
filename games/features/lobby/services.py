"""Challenging a player by name, and blocking one, which keeps the two from meeting."""

from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from games.features.lobby import limits
from games.models import Block, Mode, User
from games.queries.people import are_blocked, invitations
from games.queries.state import MatchState, load
from games.runtime import events, refusals
from games.services import bots, endings, rooms
from games.services.locking import exclusive, writing
from games.services.options import COIN, GUEST, HOST, Options


def challenge(user: User, opponent: User, options: Options, first: str = HOST) -> MatchState:
    """One waits at a time for each opponent: a different one replaces it."""
    if user.pk == opponent.pk:
        raise refusals.Malformed(_("You cannot challenge yourself."))
    if user.is_guest and opponent.refuses_guests:
        raise refusals.Forbidden(_("This player takes challenges only from accounts."))
    bots.require_ability(opponent, options := options.within(Mode.PRIVATE))
    with exclusive(between(user, opponent)):
        if are_blocked(user.pk, opponent.pk):
            raise refusals.Forbidden(_("You cannot play this player."))
        for earlier in invitations(opponent.pk).filter(seats__user=user, rematch_of=None):
            state = load(earlier.code)
            if (Options.of(earlier), _who_starts(state)) == (options, first):
                return state
            endings.cancel(earlier.code, user.pk)
        limits.CHALLENGES.spend(user.pk)
        state = rooms.open_room(user, options, first, invited=opponent)
        events.publish(events.user_topic(user.pk), {"type": "opened", "code": state.match.code})
        return state


def call_again(user: User, earlier: MatchState) -> MatchState:
    """A challenge to its other player, or a rematch for its whole table."""
    match = earlier.match
    if not (match.allows.between_people and match.allows.rematch and match.round_number):
        raise refusals.Refusal(_("Only a match that is over can be played again."))
    if match.seat_count > 2:
        return rooms.rematch(match.code, user)
    (other,) = earlier.with_users().others(earlier.require_seat(user.pk))
    if other.user is None or not other.user.is_active:
        raise refusals.Forbidden(_("You cannot play this player."))
    for host, invited in ((other.user, user), (user, other.user)):
        for offer in invitations(invited.pk).filter(seats__user=host, seat_count=2):
            return load(offer.code)  # its terms may differ, so it is only shown
    was_chosen = match.rated and match.mode == Mode.PRIVATE
    options = replace(Options.of(match), listed=False, rated=was_chosen)
    return challenge(user, other.user, options, COIN)


def set_refuses_guests(user: User, refuses: bool) -> None:
    """A block cannot stop someone from coming back as a new guest. This can."""
    with writing():
        User.objects.filter(pk=user.pk).update(refuses_guests=refuses)


def between(one: User, other: User) -> str:
    """The name of the lock that keeps a challenge from crossing a block."""
    return "users {} {}".format(*sorted((one.pk, other.pk)))


def _who_starts(state: MatchState) -> str:
    return COIN if state.match.coin_flip else HOST if state.seats[0] else GUEST


def block(user: User, other: User) -> None:
    """Invitations between the two are withdrawn. A match in play goes on."""
    if user.pk == other.pk:
        raise refusals.Malformed(_("You cannot block yourself."))
    with exclusive(between(user, other)):
        if user.blocks.exclude(blocked=other).count() >= limits.MAX_BLOCKS:
            raise refusals.Refusal(_("You have blocked too many players. Unblock someone first."))
        Block.objects.get_or_create(blocker=user, blocked=other)
        for host, invited in ((user, other), (other, user)):
            for match in invitations(invited.pk).filter(seats__user=host):
                with suppress(refusals.NotPlaying, refusals.NotYourSeat):  # accepted meanwhile
                    endings.cancel(match.code, user.pk)


def unblock(user: User, other_id: int) -> None:
    with writing():
        user.blocks.filter(blocked=other_id).delete()
