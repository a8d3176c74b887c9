"""Makes the network's weights: positions labelled by the exact solver, then gradient descent."""
