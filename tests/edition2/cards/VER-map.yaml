id: VER-map
title: VER-map
verifies: CLM-map
basis: reanalysis
method: value
data: [data/state.json]
rows: log
where: {step: {min: 2}}
params: {column: eval.map}
expect: {value: {above: 0.8}}
