id: VER-second
title: Check of CLM-amended
verifies: [CLM-amended]
basis: synthetic
method: cvar
data: data/episodes.csv
where: {policy: careful}
params: {column: cost, confidence: 0.5, min_tail: 2, resamples: 100}
expect: {cvar: {min: 0, max: 10}, n: {equals: 8, tolerance: 1e-3}}
control: {where: {policy: reckless}}
amends: VER-first
reason: The limit was mistyped.
impact: This claim.
