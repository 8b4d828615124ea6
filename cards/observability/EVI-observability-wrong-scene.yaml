id: EVI-observability-wrong-scene
title: Another scene's state does much worse
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
source: PPR-observability-results
locator: README.md, question 12
statement: >-
  Under S3, another scene's state raises query AbsRel by 0.274114 (95% interval 0.215241 to 0.331762), and a spatial
  shuffle by 0.385853 (0.290513 to 0.480739). The report warns that the other scene's bounds come with its state, so the
  first figure isn't due to density alone.
supports: [CLM-observability-wrong-scene]
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
