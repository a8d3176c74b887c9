"""All the memory of a search as one record, so that a call passes one pointer."""

from typing import Any

import numpy as np
from numba import from_dtype

from games.engine.kernel.graph import GRAPH, MAX_MOVES
from games.engine.kernel.key import PALETTE
from games.engine.kernel.network import NETWORK
from games.engine.kernel.table import ENTRIES

MAX_PLIES = 224
ANY_MOVE = -1

SPACE = np.dtype(
    [
        # These two come first to start on cache lines.
        ("table", np.int64, ENTRIES),
        ("network", NETWORK),
        ("palette", PALETTE),
        ("nodes_left", np.int64),
        ("root_move", np.int64),  # The only move to try at the root, or ANY_MOVE.
        ("best_move", np.int64),
        # For each ply: its position, and for each move the position that it leaves.
        ("graphs", GRAPH, MAX_PLIES),
        ("keys", np.int64, (MAX_PLIES, MAX_MOVES)),
        ("ranks", np.int64, (MAX_PLIES, MAX_MOVES)),
        ("moves", np.int16, (MAX_PLIES, MAX_MOVES)),
        ("given", np.int16, (MAX_PLIES, MAX_MOVES)),
        ("left", np.int16, (MAX_PLIES, MAX_MOVES)),
    ],
    align=True,
)
Space = Any
space_type = from_dtype(SPACE)
