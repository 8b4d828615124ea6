id: CLM-cmdp-critic-optimism
title: In a simulation, a critic trained behind a shield is optimistic about the bare policy
authors: [drafting-model]
tags: [cmdp, safety]
statement: >-
  When the shield of [[BMK-doorway]] is removed, an episode costs more than the shielded learner's critic predicts at
  its first step. The mean shortfall is at least the whole training budget, 0.05.
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
concepts: [BMK-doorway, CPT-cost-critic, CPT-distribution-shift]
about: [FRM-cmdp/TH-3]
