id: CLM-observability-wrong-scene
title: Another scene's state raises the query error of S3
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  With both geometry losses, query error rises when a scene's state is replaced by another scene's.
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
concepts: [CPT-ray-geometry-supervision, CPT-matched-control]
about: [FRM-observability/TH-6]
notes: >-
  The library holds only the published means and intervals for this, so it has no check. The swap brings the other
  scene's bounds too, so it doesn't show that the densities alone are specific to their scene.
