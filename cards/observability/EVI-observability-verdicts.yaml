id: EVI-observability-verdicts
title: The published verdicts are MIXED and SURFACE_DOMINANT
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
source: PPR-observability-results
locator: README.md, the opening and the table of regions
statement: >-
  The experiment classes its gap as MIXED and its supervision as SURFACE_DOMINANT. OBS0, OBS1 and OBS2PLUS hold 29.7%,
  27.5% and 42.8% of the query pixels, with gaps to the oracle of 0.333260, 0.152824 and 0.159038.
supports: [CLM-observability-mixed, CLM-observability-surface-dominant]
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
