id: VER-observability-toy-surface-gain
title: S2 against S0 in the toy scenes
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-toy-surface-gain]
basis: synthetic
method: stable-gain
data: data/occluder/scenes.csv
params: {unit: scene, a: s0, b: s2, min_gain: 0.02, min_not_worse: 0.75}
control:
  params: {b: s1}
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
notes: >-
  **This check is inconclusive.** All 12 scenes improve, but by a mean of 0.016, and the interval holds 0.02. We kept
  the source experiment's threshold. The control is S1.
