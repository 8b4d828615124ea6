id: VER-old
title: VER-old
verifies: CLM-old
basis: reanalysis
method: estimate
data: data/costs.csv
params: {column: cost}
expect: {estimate: {below: 1}}

