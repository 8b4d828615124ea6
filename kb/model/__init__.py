"""Cards, config and ledger records as validated data. Nothing here reads or writes a file."""
