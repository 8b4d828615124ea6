id: VER-observability-surface-dominant
title: The supervision status of the four variants
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-surface-dominant]
protocol: PRO-observability-v1
basis: reanalysis
descriptive: true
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
  claim: SURFACE_DOMINANT
expect:
  status: {equals: SURFACE_DOMINANT}
control:
  params: {s1: s2, s2: s1}
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
notes: >-
  The control swaps the two single losses. The experiment's own rule also asks that S1 have no stable gain, which
  [[VER-observability-s1-gain]] shows. The check is `descriptive`, because the claim is about these 17 scenes.
