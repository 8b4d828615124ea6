id: VER-described
title: VER-described
verifies: CLM-described
basis: reanalysis
method: estimate
data: data/costs.csv
params: {column: cost}
expect: {estimate: {below: 10}}
descriptive: true
