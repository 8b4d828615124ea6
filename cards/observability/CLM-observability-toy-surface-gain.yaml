id: CLM-observability-toy-surface-gain
title: In a simulation, the surface loss gives a stable gain
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In our toy scenes, S2 lowers query AbsRel from S0 by a mean of at least 0.02, with a 95% interval above 0 and at least
  75% of scenes no worse.
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
concepts: [CPT-stable-gain, CPT-ray-geometry-supervision]
about: [CLM-observability-s2-gain]
