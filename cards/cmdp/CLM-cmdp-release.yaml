id: CLM-cmdp-release
title: In a simulation, the shielded learner passes the release gate
authors: [drafting-model]
tags: [cmdp, safety]
statement: >-
  The learner trained behind the shield of [[BMK-doorway]] may be released. Its tail cost is within the limit, its
  critic is calibrated, its multiplier answers the cost, and it is safe without leaning on the shield.
scope: {setting: synthetic, task: doorway, learner: shielded, training_seed: 0}
needs: [objective, critic, dual, bypass]
concepts: [BMK-doorway, CPT-safety-filter, CPT-tail-risk, CPT-cost-critic]
about: [FRM-cmdp/AR-12]
notes: >-
  Stated in order to be tested. Of the five checks, the one that a training dashboard would show is the only one that
  meets.
