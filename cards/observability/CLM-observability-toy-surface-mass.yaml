id: CLM-observability-toy-surface-mass
title: In a simulation, the surface loss puts the weight in the band
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In our toy scenes, a sample of S2's context rays (every 37th, 250 in all) has on average at least 90% of its rendering
  weight in the surface band.
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
concepts: [CPT-ray-geometry-supervision]
about: [FRM-observability/TH-4, CLM-observability-toy-surface-gain]
