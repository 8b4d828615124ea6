id: CLM-observability-gap
title: The published interval follows from the per-scene results
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  Resampling the 17 published per-scene gaps between the context-direct state and the query oracle gives the published
  mean of 0.213435, and its 95% interval of 0.134787 to 0.302639.
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
concepts: [CPT-paired-comparison]
about: [FRM-observability/OB-1]
