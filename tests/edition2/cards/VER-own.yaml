id: VER-own
title: VER-own
verifies: CLM-own
basis: reanalysis
method: python
data: data/costs.csv
params: {function: "checks/worst.py:worst", inputs: [checks/limits.yaml]}
expect: {worst: {max: 20}}
control: {data: data/bad.csv}
