id: CLM-observability-s1-gain
title: The free-space loss alone gives a stable gain
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  In the published per-scene results, adding the free-space loss (S1) lowers query AbsRel from S0 by a mean of at least
  0.02, with a 95% interval above 0 and at least 75% of scenes no worse.
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
concepts: [CPT-stable-gain, CPT-ray-geometry-supervision]
about: [FRM-observability, PPR-observability-results]
notes: >-
  Stated in order to be tested. The source asks this as a question.
