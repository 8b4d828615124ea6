id: VER-crossing
title: VER-crossing
verifies: CLM-crossing
basis: reanalysis
method: estimate
data: data/costs.csv
params: {column: cost}
expect: {estimate: {below: 10}}

