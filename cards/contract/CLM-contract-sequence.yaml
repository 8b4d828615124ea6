id: CLM-contract-sequence
title: Projecting on constraints one after another satisfies them all
authors: [drafting-model]
tags: [contract, policy-interface]
statement: |
  When linear constraints have an action in common, moving a proposal to the nearest point of each in turn, once, ends
  at an action that they all allow.
scope: {filter: in sequence, step: Euclidean projection}
concepts: [CPT-safety-filter]
about: [FRM-contract/TH-12]
notes: |
  Stated in order to be tested. The source doesn't define the steps of its loop, and projection is our reading of
  them.
