id: VER-fails
title: Check of CLM-contradicted
verifies: [CLM-contradicted]
basis: replication
method: cvar
data: data/episodes.csv
where: {policy: careful}
params: {column: cost, confidence: 0.5, min_tail: 2, resamples: 100}
expect: {cvar: {min: 0, max: 1}, n: {equals: 8, tolerance: 1e-3}}
control: {where: {policy: reckless}}
