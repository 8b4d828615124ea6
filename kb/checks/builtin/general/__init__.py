"""Everyday claims: one figure, an estimate, a comparison."""
