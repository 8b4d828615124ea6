id: PPR-observability
title: 'Context observability and geometry supervision: an experiment protocol'
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
version: V1
url: https://github.com/KennyMcSimpson/measurement-scene-state
about: [PRO-observability-v1, PPR-observability-results]
notes: |
  Instructions in Chinese, in sections 0 to 39, for the experiment EXP-3D-CONTEXT-OBSERVABILITY-SUPERVISION-V1. The
  English title is ours. Our copy names no author and has no date; the address is the repository that it names.

  It precedes the experiment, so its only figures are those of the round before.
