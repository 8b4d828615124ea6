"""Seeded code that the library's checks run, or that produces their data."""
