"""The computer's levels as a ladder: who to play next, and what to learn after losing."""
