id: VER-open
title: VER-open
verifies: CLM-open
basis: reanalysis
method: compare
data: raw/{method}/{task}.csv
last: {column: step, per: [method, task, seed]}
snapshot: data/open.csv
params: {column: reward, by: method, a: near, b: base, unit: task, average_over: seed, claim: higher}
