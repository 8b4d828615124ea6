"""Gates, reviews and projection."""
