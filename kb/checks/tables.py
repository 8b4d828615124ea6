"""Tables, read through DuckDB."""
