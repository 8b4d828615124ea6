id: CLM-cmdp-charge
title: In a simulation, charging for the shield makes the bare policy safer
authors: [drafting-model]
tags: [cmdp, safety]
statement: >-
  In [[BMK-doorway]], a learner that pays for each of the shield's corrections has a lower mean cost, once the shield
  is removed, than one that doesn't pay.
scope: {setting: synthetic, task: doorway, learner: charged, training_seed: 0}
concepts: [BMK-doorway, CPT-safety-filter, CPT-paired-comparison]
about: [FRM-cmdp/TH-10, CLM-cmdp-release]
