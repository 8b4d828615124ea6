id: VER-cheap
title: The mean cost
verifies: [CLM-cheap]
basis: reanalysis
method: estimate
data: data/costs.csv
params: {column: cost, unit: trial, at_most: 10}
ticket: https://example.org/1
