id: VER-observability-mixed-unobserved
title: The gap where at most one view sees the surface
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-mixed]
protocol: PRO-observability-v1
basis: reanalysis
facet: unobserved
method: paired-bootstrap
data: data/observability/region_gaps.csv
params: {unit: scene, column: gap_obs01, seed: 20260927}
expect:
  mean: {min: 0.02}
  ci_low: {equals: 0.174447, tolerance: 0.0000005}
  ci_high: {equals: 0.352710, tolerance: 0.0000005}
control:
  data: data/observability/per_scene.csv
  params: {column: gain_s0_minus_s1}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  The expected interval is the published one, and lies above 0. Every scene has pixels in this region. The control is a
  difference from the same scenes that is too small and whose interval holds 0.
