id: VER-observability-toy-labels
title: Depth agreement against exact lines of sight
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-toy-labels]
basis: synthetic
method: visibility
data: data/occluder/views.npz
params: {depth: ray, pose: camera-to-world, axes: opencv}
expect:
  obs0_fraction: {equals: 0.302083, tolerance: 0.02}
  obs1_fraction: {equals: 0.369358, tolerance: 0.02}
  obs2plus_fraction: {equals: 0.328559, tolerance: 0.02}
control:
  params: {depth: z}
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
notes: >-
  The expected shares are the exact pixel counts in `data/occluder/scenes.csv`, which use no depth map. This compares
  shares, not single pixels. The control declares the wrong kind of depth.
