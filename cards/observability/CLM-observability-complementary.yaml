id: CLM-observability-complementary
title: The two losses are complementary
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  Both losses together (S3) have a stable gain over the baseline and over each loss alone.
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
concepts: [CPT-stable-gain, CPT-ray-geometry-supervision]
about: [FRM-observability, CLM-observability-surface-dominant]
notes: >-
  Stated in order to be tested, since S3 has the lowest mean error. The experiment makes no such claim.
