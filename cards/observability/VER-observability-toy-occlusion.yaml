id: VER-observability-toy-occlusion
title: Occlusion with the plate, and without it
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-toy-occlusion, FRM-observability/TH-3]
basis: synthetic
method: visibility
data: data/occluder/views.npz
params: {depth: ray, pose: camera-to-world, axes: opencv}
expect:
  occluded_fraction: {min: 0.05}
  occluded_empty_scenes: {equals: 0}
control:
  data: data/occluder/views_no_plate.npz
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
notes: >-
  The control has the same cameras and walls, and nothing to hide behind.
