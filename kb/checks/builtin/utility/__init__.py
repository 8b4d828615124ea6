"""Data utility."""
