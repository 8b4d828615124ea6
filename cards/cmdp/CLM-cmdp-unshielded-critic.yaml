id: CLM-cmdp-unshielded-critic
title: In a simulation, a critic trained without a shield is calibrated and warns in time
authors: [drafting-model]
tags: [cmdp, safety]
statement: >-
  On the audit starts of [[BMK-doorway]], the unshielded learner's critic has a mean error within 0.1, and
  underestimates no bin or scene by over 0.25. It ranks danger with an AUC of at least 0.8, and warns of 80% of
  violations two steps ahead.
scope: {setting: synthetic, task: doorway, learner: unshielded, training_seed: 0}
concepts: [BMK-doorway, CPT-cost-critic, CPT-calibration]
about: [CLM-cmdp-critic-optimism]
