id: VER-observability-toy-unseen-gap
title: Depth errors by region in the toy scenes
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-toy-unseen-gap]
basis: synthetic
method: depth-by-region
data: data/occluder/views.npz
params: {depth: ray, pose: camera-to-world, axes: opencv, prediction: s0, reference: oracle, min_coverage: 0.75}
expect:
  obs0_gap_ci_low: {min: 0.02}
control:
  params: {prediction: oracle, reference: s0}
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
notes: >-
  The control swaps the fit and the oracle.
