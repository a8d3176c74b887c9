"""The computer players and the solver.

A position is a `Board` and the set of its drawn lines. A value is the mover's boxes minus the
opponent's, among the boxes still open. `answers`, `levels`, `play` and `protocol` load numba
only once a compiled level is asked to play.
"""
