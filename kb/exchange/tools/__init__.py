"""Importing from other tools: a reader for each gives items, and a mapping makes cards of them."""
