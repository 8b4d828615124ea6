id: CLM-observability-gap-closed
title: The two losses close 23% of the gap
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  S3 closes 0.231239 of S0's mean gap to the query oracle, as published. The remaining gap has a 95% interval above 0.
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
concepts: [CPT-paired-comparison, CPT-ray-geometry-supervision]
about: [FRM-observability, PPR-observability-results]
notes: >-
  The fraction describes these scenes. The oracle is no upper bound.
