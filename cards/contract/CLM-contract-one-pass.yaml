id: CLM-contract-one-pass
title: In a docking simulation, faulty policies pass the checks that look elsewhere
authors: [drafting-model]
tags: [contract, policy-interface]
statement: |
  A policy that veers passes CAG, and so does one whose filter relaxes. One that never sees age passes the safety
  test. A representation that cuts age at the wrong point passes the retention probe.
scope: {setting: synthetic, task: docking, regime: fixed}
concepts: [CPT-state-contract]
about: [FRM-contract/TH-1, FRM-contract/TH-2, FRM-contract/TH-5, CLM-contract-complies]
notes: |
  Each was built with its fault, and fails as the control of a check on [[CLM-contract-complies]].
