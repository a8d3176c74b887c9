"""What has happened, for features to act on. Each is sent before the change is committed,
so a receiver that raises stops it.
"""

from django.dispatch import Signal

# With `state`, the locked match.
player_invited = Signal()
match_began = Signal()
turn_began = Signal()
round_ended = Signal()  # and the match goes on
match_ended = Signal()  # however it ended

# With `since` and `until`: an outage, which clocks are getting back.
time_lost = Signal()

# With `user`.
user_withdrawing = Signal()  # they become a bot or are deleted, and so stop playing with people
user_deleting = Signal()  # for whatever `on_delete` cannot say
