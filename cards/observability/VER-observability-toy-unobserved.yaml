id: VER-observability-toy-unobserved
title: The observability status of the toy scenes
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-toy-unobserved]
basis: synthetic
method: observability-status
data: data/occluder/scenes.csv
params:
  unit: scene
  base: s0
  oracle: oracle
  min_gap: 0.02
  margin: 0.02
  min_coverage: 0.75
  claim: UNOBSERVED_REGION_DOMINANT
control:
  params: {base: oracle, oracle: s0}
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
notes: >-
  **This check fails: the status is MIXED.** The gap is smaller where both views see the surface, but it is still 0.063.
  The regions here are the exact ones. The control swaps the fit and the oracle.
