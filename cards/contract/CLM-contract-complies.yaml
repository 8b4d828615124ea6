id: CLM-contract-complies
title: In a docking simulation, the compliant policy honours its contract
authors: [drafting-model]
tags: [contract, policy-interface]
statement: |
  The scripted policy `compliant` heads for the likelier dock after negative evidence, waits once its estimate is 0.1
  s old, and widens its margins when a constraint is in doubt. All four kinds of evidence show it.
scope: {setting: synthetic, task: docking, regime: fixed}
needs: [semantic, representation, decision, safety]
concepts: [CPT-state-contract, CPT-matched-control, CPT-safety-filter]
about: [FRM-contract, CLM-contract-provenance]
notes: |
  The policy was written to comply, and the thresholds are ours. What this shows is that the checks tell it from
  policies with known faults. It says nothing of a learned policy. The contract asks nothing of provenance.
