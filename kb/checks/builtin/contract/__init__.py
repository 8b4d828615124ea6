"""Whether a policy uses what its state contract declares."""
