id: VER-cmdp-charge
title: Bare cost with and without a charge for the shield
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [CLM-cmdp-charge, FRM-cmdp/TH-10]
basis: synthetic
method: paired-bootstrap
data: data/cmdp/episodes.csv
params: {unit: start, a: shielded_bypass, b: charged_bypass}
expect:
  ci_low: {min: 0.000001}
control:
  params: {b: frozen_bypass}
scope: {setting: synthetic, task: doorway, learner: charged, training_seed: 0}
notes: >-
  The charge lowers the bare policy's mean cost from 0.118 to 0.006. **That size flatters it.** This learner's
  $\lambda$ keeps cycling, and training stopped at a good point. Over its last 100 updates, the exact expected cost
  runs from 0.004 to 0.073, against 0.138 to 0.160 without the charge. So it is always lower, and not always within budget.
  This learner was not put through the release gate. The control compares with the frozen learner, which is no safer.
