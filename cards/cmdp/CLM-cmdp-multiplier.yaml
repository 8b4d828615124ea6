id: CLM-cmdp-multiplier
title: In a simulation, the multiplier answers the cost
authors: [drafting-model]
tags: [cmdp, safety]
statement: >-
  While the unshielded learner trains in [[BMK-doorway]], $\lambda$ rises when the estimated cost is over budget. It
  never sticks, spikes or saturates.
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
concepts: [BMK-doorway, CPT-constrained-mdp]
about: [FRM-cmdp/TH-6, CLM-cmdp-tail]
