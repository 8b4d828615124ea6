"""Paired statistics, visibility and geometry."""
