"""GTRS and NAVSIM."""
