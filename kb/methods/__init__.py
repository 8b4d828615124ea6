"""The estimators: plain functions on arrays, for checks and notebooks alike."""
