id: VER-observability-s2-gain
title: S2 against S0, by the stable-gain rule
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-s2-gain]
protocol: PRO-observability-v1
basis: reanalysis
descriptive: true
method: stable-gain
data: data/observability/errors.csv
params: {unit: scene, a: s0, b: s2, min_gain: 0.02, min_not_worse: 0.75, seed: 20260927}
expect:
  mean: {equals: 0.047784, tolerance: 0.0000005}
  ci_low: {equals: 0.020090, tolerance: 0.0000005}
  ci_high: {equals: 0.075833, tolerance: 0.0000005}
control:
  params: {b: s1}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  13 scenes improve, one ties and three get worse. `expect` adds the published mean and interval to the rule. The
  control is S1, whose gain is too small.
  The check is `descriptive`: 17 scenes don't show that 75% of new scenes would be no worse.
