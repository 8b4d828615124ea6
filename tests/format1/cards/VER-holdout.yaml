id: VER-holdout
title: Check of CLM-holdout
verifies: [CLM-holdout]
basis: replication
method: cvar
data: data/holdout.csv
where: {policy: careful}
params: {column: cost, confidence: 0.5, min_tail: 2, resamples: 100}
expect: {cvar: {min: 0, max: 10}, n: {equals: 8, tolerance: 1e-3}}
control: {where: {policy: reckless}}
protocol: PRO-v1
facet: tail
