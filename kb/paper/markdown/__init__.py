"""Reading a Markdown manuscript, and writing what stands between its marks."""
