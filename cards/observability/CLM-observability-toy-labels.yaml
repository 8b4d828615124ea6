id: CLM-observability-toy-labels
title: In a simulation, labels from depth maps match the exact geometry
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In our toy scenes, the shares of OBS0, OBS1 and OBS2PLUS that the depth tolerance gives are each within 0.02 of those
  from tracing lines of sight past the plate.
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
concepts: [CPT-context-observability]
about: [FRM-observability/AX-1]
