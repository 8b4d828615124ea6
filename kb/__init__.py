"""Typed cards, named reviews and executable checks for a research group's claims."""
