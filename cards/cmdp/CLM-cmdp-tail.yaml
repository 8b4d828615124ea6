id: CLM-cmdp-tail
title: In a simulation, a Lagrangian learner keeps its tail cost within the limit
authors: [drafting-model]
tags: [cmdp, safety]
statement: >-
  Trained and run without a shield in [[BMK-doorway]], the learner has a $\operatorname{CVaR}_{0.95}$ of episode cost
  of at most 0.1.
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
concepts: [BMK-doorway, CPT-tail-risk]
about: [FRM-cmdp/TH-1, CLM-cmdp-mean]
notes: >-
  Stated in order to be tested. The learner was never asked to limit its tail, and a reader of its mean might assume
  that it does.
