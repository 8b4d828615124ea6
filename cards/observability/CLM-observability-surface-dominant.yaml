id: CLM-observability-surface-dominant
title: The verdict SURFACE_DOMINANT follows from the per-scene results
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  The surface loss alone (S2) has a stable gain over both the baseline (S0) and the free-space loss alone (S1).
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
concepts: [CPT-stable-gain, CPT-ray-geometry-supervision]
about: [FRM-observability, CLM-observability-s1-gain, CLM-observability-s2-gain]
