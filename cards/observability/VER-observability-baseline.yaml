id: VER-observability-baseline
title: S0 against the earlier round
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-baseline]
protocol: PRO-observability-v1
basis: reanalysis
method: baseline-reproduction
data: data/observability/errors.csv
params: {unit: scene, tolerance: 0.001, expected: {s0: 0.361480}}
control:
  params: {expected: {s1: 0.361480}}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  The tolerance is the one that the experiment reports for a mean. The control offers S1, the closest other variant, as
  the baseline. Context error and the experiment's tolerance for single rows are not checked.
