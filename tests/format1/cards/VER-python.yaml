id: VER-python
title: A function
verifies: [CLM-python]
basis: formula
method: python
params: {function: "checks/sums.py:total", extra: 0}
expect: {total: {equals: 2}}
