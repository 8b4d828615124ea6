"""The site: cards become plain pages, and MkDocs wraps them in its theme."""
