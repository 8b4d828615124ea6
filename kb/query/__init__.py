"""SQL on a knowledge base. DuckDB runs in a process of its own, and is given only what a query names."""

from kb.query.asking import Answer, QueryError, ask, cell_text, select
from kb.query.tables import tables_of

__all__ = ["Answer", "QueryError", "ask", "cell_text", "select", "tables_of"]
