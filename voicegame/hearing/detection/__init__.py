"""Where a call begins and ends: a small causal network, at a fixed cost a frame."""
