id: VER-refuted
title: VER-refuted
verifies: CLM-refuted
basis: reanalysis
method: estimate
data: data/costs.csv
params: {column: cost}
expect: {estimate: {below: 2}}

