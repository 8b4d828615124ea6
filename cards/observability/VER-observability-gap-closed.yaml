id: VER-observability-gap-closed
title: The gap to the oracle before and after S3
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-gap-closed]
protocol: PRO-observability-v1
basis: reanalysis
method: gap-closed
data: data/observability/errors.csv
params: {unit: scene, base: s0, variant: s3, oracle: oracle, seed: 20260927}
expect:
  fraction: {equals: 0.231239, tolerance: 0.0000005}
  new_gap_ci_low: {min: 0.000001}
control:
  params: {variant: s2}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  The control is a near miss: S2, which closes 22%.
