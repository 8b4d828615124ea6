id: CLM-observability-toy-occlusion
title: In a simulation, points inside a context image are hidden from it
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In each of our toy scenes, some query points fall on valid context depth and lie behind it. On average they are at
  least 5% of the pixels.
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
concepts: [CPT-context-observability]
about: [FRM-observability/TH-3]
