id: VER-cmdp-termination
title: One log, scored as stopping and as absorbing
authors: [drafting-model]
tags: [cmdp, safety]
verifies: [FRM-cmdp/TH-2]
basis: formula
method: cost-returns
data: data/cmdp/termination.csv
params: {episode: episode, step: step, cost: cost, gamma: 1, termination: stop, budget: 0.1, max_violation_rate: 0.1}
expect:
  mean_return: {equals: 0.02}
control:
  params: {termination: absorbing, terminated: crashed, absorbing_cost: 1, horizon: 10}
notes: >-
  A worked example with invented episodes: two of 100 crash at the second of ten steps. If a crash stops the episode,
  the expected cost is 2/100. The control reads the same log as absorbing. Each crash then pays for eight more steps,
  which gives 18/100.
