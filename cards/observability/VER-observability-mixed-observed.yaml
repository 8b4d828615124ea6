id: VER-observability-mixed-observed
title: The gap where two or more views see the surface
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-mixed]
protocol: PRO-observability-v1
basis: reanalysis
facet: observed
method: paired-bootstrap
data: data/observability/region_gaps.csv
params: {unit: scene, column: gap_obs2plus, seed: 20260927}
expect:
  mean: {min: 0.02}
  ci_low: {equals: 0.075116, tolerance: 0.0000005}
  ci_high: {equals: 0.285273, tolerance: 0.0000005}
control:
  data: data/observability/per_scene.csv
  params: {column: gain_s0_minus_s1}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  The expected interval is the published one, and lies above 0. One scene, ai_034_001, supplies 38% of this gap. Without
  it the mean is 0.104836. The control is a difference from the same scenes that is too small and whose interval holds
  0.
