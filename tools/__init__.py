"""Programs that serve this library. They are not part of the kb package."""
