"""The decisions that kb's promise rests on: facts in, a state and its reasons out.

Nothing here reads a file, a clock or the graph, so each decision can be tested as a table.
`kb.library` gathers the facts. These invariants hold throughout:

1. What is missing, stale, damaged or unknown never counts as passed.
2. No status rises by a loss. A claim gains only through new evidence, a sign-off, or a reason that
   readers see.
3. Bad news counts while it waits for a review. Good news counts only after one.
"""
