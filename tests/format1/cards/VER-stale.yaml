id: VER-stale
title: Check of CLM-stale
verifies: [CLM-stale]
basis: reanalysis
method: cvar
data: data/changing.csv
where: {policy: careful}
params: {column: cost, confidence: 0.5, min_tail: 2, resamples: 100}
expect: {cvar: {min: 0, max: 10}, n: {equals: 8, tolerance: 1e-3}}
control: {where: {policy: reckless}}
