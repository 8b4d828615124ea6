id: CLM-observability-toy-unseen-gap
title: In a simulation, the context fit trails the oracle where no view sees
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In our toy scenes, the 95% interval of S0's gap to the oracle in OBS0 lies above 0.02 AbsRel.
scope: {setting: synthetic, scenes: 12 plates before a wall, context_views: 2}
concepts: [CPT-context-observability, CPT-paired-comparison]
about: [FRM-observability/TH-5, CLM-observability-toy-unobserved]
