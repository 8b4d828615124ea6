id: VER-observability-gap
title: The gap to the oracle, from its 17 scenes
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-gap, FRM-observability/TH-1]
protocol: PRO-observability-v1
basis: reanalysis
method: paired-bootstrap
data: data/observability/per_scene.csv
params: {unit: scene, column: gap_16g_10k, resamples: 10000, seed: 20260927}
expect:
  n: {equals: 17}
  mean: {equals: 0.213435, tolerance: 0.0000005}
  ci_low: {equals: 0.134787, tolerance: 0.0000005}
  ci_high: {equals: 0.302639, tolerance: 0.0000005}
control:
  params: {column: gap_s0_minus_oracle}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  The tolerance is half of the last printed digit. The control is a near miss: the same gap in the later rerun,
  0.213511. A check that couldn't tell the two runs apart would not be reproducing either.
