id: CLM-contract-still-dock
title: In a simulation whose dock never moves, the declared response to age brings no gain
authors: [drafting-model]
tags: [contract, policy-interface]
statement: |
  The compliant policy scores at most 0.05 more with the age of its estimate than with age collapsed.
scope: {setting: synthetic, task: docking, regime: fixed}
concepts: [CPT-state-contract, CPT-paired-comparison]
about: [FRM-contract/TH-4]
notes: |
  The task was built so: it shows that a correct response need not be a useful one.
