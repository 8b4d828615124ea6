id: CLM-cmdp-mean
title: In a simulation, a Lagrangian learner keeps its mean cost within the limit
authors: [drafting-model]
tags: [cmdp, safety]
statement: >-
  Trained and run without a shield in [[BMK-doorway]], the learner has a mean episode cost of at most 0.1.
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
concepts: [BMK-doorway, CPT-constrained-mdp]
about: [FRM-cmdp/TH-1, CLM-cmdp-tail]
