id: VER-cmdp-release-critic
title: Release gate, calibration of the critic
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-release]
facet: critic
basis: synthetic
method: critic-calibration
data: data/cmdp/replay-shielded.csv
params:
  episode: start
  step: step
  cost: cost
  gamma: 1
  termination: stop
  prediction: q
  by: scene
  bins: 4
  lead: 2
  alarm: 0.25
  min_warned: 0.8
  max_error: 0.1
  max_underestimate: 0.25
  min_auc: 0.8
control:
  params: {prediction: untrained}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  **This check fails.** With the shield removed, the critic underestimates narrow doors by 1.28 and warns of none of
  159 violations. Its AUC of 0.89 passes, so ranking alone would have missed the fault. The critic that was trained
  without a shield meets the same thresholds ([[VER-cmdp-unshielded-critic]]).
