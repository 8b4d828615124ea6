id: PPR-observability-results
title: 'Context observability and geometry supervision: the published results'
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
url: https://github.com/KennyMcSimpson/measurement-scene-state
about: [PPR-observability]
notes: |
  The report and result files in that repository's `docs/experiments/EXP-3D-CONTEXT-OBSERVABILITY-SUPERVISION-V1/`. The
  title is ours. We read `README.md` and part of `observability_analysis.json` at commit bff1dc33, and
  `decision_rules.json` at 315aae5b. We have not rerun the experiment or opened its raw results.
