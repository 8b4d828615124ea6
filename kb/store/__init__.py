"""Files in and out: YAML with positions, the ledger, git and atomic writes."""
