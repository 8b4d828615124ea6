"""Manuscripts: what they cite, what they should show, and whether they say more than the evidence does."""
