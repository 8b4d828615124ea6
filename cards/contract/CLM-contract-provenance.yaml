id: CLM-contract-provenance
title: In a docking simulation, the compliant policy gains from provenance
authors: [drafting-model]
tags: [contract, policy-interface]
statement: |
  Dropping the sources of its estimate costs the policy more than 0.05, beyond the matched null.
scope: {setting: synthetic, task: docking, regime: fixed}
concepts: [CPT-state-contract, CPT-matched-control]
about: [CLM-contract-complies]
notes: |
  Stated in order to be tested. This is the battery's fourth collapse, and the one that the policy has no use for.
