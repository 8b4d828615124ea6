"""The battery of tests on a state contract."""
