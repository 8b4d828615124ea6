id: VER-cmdp-unshielded-critic
title: Calibration of the unshielded learner's critic
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-unshielded-critic]
basis: synthetic
method: critic-calibration
data: data/cmdp/replay-unshielded.csv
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
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
notes: >-
  The critic warns of all 102 violations, and the policy commits them anyway, since its budget allows them. It also
  raises an alarm at a fifth of the steps that have no violation ahead. The control is the critic before training.
