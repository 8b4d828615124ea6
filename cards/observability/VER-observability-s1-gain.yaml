id: VER-observability-s1-gain
title: S1 against S0, by the stable-gain rule
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-s1-gain]
protocol: PRO-observability-v1
basis: reanalysis
descriptive: true
method: stable-gain
data: data/observability/errors.csv
params: {unit: scene, a: s0, b: s1, min_gain: 0.02, min_not_worse: 0.75, seed: 20260927}
expect:
  mean: {equals: 0.004156, tolerance: 0.0000005}
  ci_low: {equals: -0.000492, tolerance: 0.0000005}
  ci_high: {equals: 0.011804, tolerance: 0.0000005}
control:
  params: {a: s3, b: s0}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
reason: >-
  The claim is about the 17 published scenes, so the check is now marked `descriptive`. No threshold has changed.
notes: >-
  **This check fails.** The published figures reproduce, and their mean is far below 0.02. The published interval lies
  below 0.02 too, but the one that allows for skew reaches 0.021. So a gain on new scenes is not quite ruled out. The
  experiment claims none either. The control is S3's gain with its sign reversed.
