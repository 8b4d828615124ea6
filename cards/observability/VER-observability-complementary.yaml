id: VER-observability-complementary
title: S3 against each loss alone
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-complementary]
protocol: PRO-observability-v1
basis: reanalysis
method: supervision-status
data: data/observability/errors.csv
params:
  unit: scene
  s0: s0
  s1: s1
  s2: s2
  s3: s3
  min_gain: 0.02
  min_not_worse: 0.75
  seed: 20260927
  claim: COMPLEMENTARY
control:
  params: {s0: s3, s3: s0}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  **This check fails.** S3 gains 0.001588 over S2, with an interval of −0.000325 to 0.005092, far below 0.02. The
  control swaps S0 and S3.
