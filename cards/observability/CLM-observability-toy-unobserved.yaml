id: CLM-observability-toy-unobserved
title: In a simulation, the gap is confined to weakly seen regions
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In our toy scenes, S0 is within 0.02 AbsRel of the oracle in OBS2PLUS, and trails it by at least that in OBS0 and OBS1
  together. That is, the status is UNOBSERVED_REGION_DOMINANT.
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
concepts: [CPT-context-observability]
about: [FRM-observability/TH-5, CLM-observability-mixed]
notes: >-
  Stated in order to be tested: with exact depth and flat surfaces, one might expect it.
