id: VER-wins
title: VER-wins
verifies: CLM-wins
basis: reanalysis
method: compare
data: raw/{method}/{task}.csv
last: {column: step, per: [method, task, seed]}
snapshot: data/wins.csv
params: {column: reward, by: method, a: ours, b: base, unit: task, average_over: seed, claim: higher}
