id: CLM-observability-baseline
title: The rerun's query error reproduces the baseline
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  The mean query AbsRel of S0 is within 0.001 of the 0.361480 of the earlier round.
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
concepts: [CPT-preregistration]
about: [FRM-observability/OB-1]
