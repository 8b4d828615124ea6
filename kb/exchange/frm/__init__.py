"""A formalization written as a document: lines → blocks → outline → card."""
