id: PPR-contract
title: Testing, training and implementing a policy's contract compliance
authors: [drafting-model]
tags: [contract, policy-interface]
year: 2026
version: v6
about: [CPT-state-contract]
notes: |
  A Chinese blog post, the second of two on the interface between a state estimator and a policy. Our copy has no title,
  author or address, so the title is ours. It calls its latest revision v6 and dates itself 16 September. The year comes
  from its link to the first part, of 2026-09-15.

  We have not seen that first part, which defines the framework. This one reports no experiment.
