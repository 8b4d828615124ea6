id: CLM-observability-toy-surface-mass
title: In a simulation, the surface loss puts the weight in the band
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In our toy scenes, the context rays of S2 have on average at least 90% of their rendering weight in the surface band.
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
concepts: [CPT-ray-geometry-supervision]
about: [FRM-observability/TH-4, CLM-observability-toy-surface-gain]
