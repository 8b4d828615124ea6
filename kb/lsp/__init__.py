"""The language server: lint, completion and navigation inside an editor."""
