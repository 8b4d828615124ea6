id: VER-observability-toy-surface-mass
title: Weight in the band, with and without the surface loss
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
verifies: [CLM-observability-toy-surface-mass, FRM-observability/TH-4]
basis: synthetic
method: ray-losses
data: data/occluder/rays_s2.npz
expect:
  surface_mass: {min: 0.9}
control:
  data: data/occluder/rays_s0.npz
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
notes: >-
  The control is the same rays under S0, which is fitted to rendered depth alone. It puts 82% in the band, against 93%
  for S2.
