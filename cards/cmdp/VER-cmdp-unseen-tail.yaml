id: VER-cmdp-unseen-tail
title: Without narrow doors, the same policy shows no tail
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-8]
basis: synthetic
method: cvar
data: data/cmdp/episodes.csv
where: {scene: wide}
params: {column: unshielded_bypass, confidence: 0.95, limit: 0, unit: start}
expect:
  cvar: {max: 0.1}
control:
  where: {scene: narrow}
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
notes: >-
  Keeping only the wide doors stands in for a simulator that never generates a narrow one. CVaR is then 0. The control
  runs the same policy on the doors that were left out.
