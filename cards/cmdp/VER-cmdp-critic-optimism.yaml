id: VER-cmdp-critic-optimism
title: Realised cost less the critic's forecast, with the shield removed
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-critic-optimism, FRM-cmdp/TH-3]
basis: synthetic
method: paired-bootstrap
data: data/cmdp/episodes.csv
params: {unit: start, a: shielded_bypass, b: shielded_q}
expect:
  ci_low: {min: 0.05}
control:
  params: {a: unshielded_bypass, b: unshielded_q}
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
notes: >-
  The critic forecasts 0.001 an episode, and the bare policy costs 0.118. The control is the critic that was trained
  without a shield, which shows no such shortfall.
