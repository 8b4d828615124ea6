id: BMK-006
title: NAVSIM v2
authors: [drafting-model]
tags: [driving, benchmark]
about: [CPT-017, DIS-003]
description: |
  A benchmark for driving planners. The planner commits to one trajectory, which is simulated and scored with
  EPDMS, an extension of PDMS ([[CPT-017]]):

  $$\mathrm{EPDMS} = \mathrm{NC} \cdot \mathrm{DAC} \cdot \mathrm{DDC} \cdot \mathrm{TLC} \cdot \frac{5\,\mathrm{EP} + 5\,\mathrm{TTC} + 2\,\mathrm{LK} + 2\,\mathrm{HC} + 2\,\mathrm{EC}}{16}$$

  A term counts as 1 in a scene where the human driver scores 0 on it, so that the planner isn't blamed for what the
  human did too.

  Two EPDMS figures are comparable only if they agree on:

  - **The split.** A figure on Navhard, the hard split, says little about one on another.
  - **The traffic.** Other vehicles either replay their logs or react to the ego vehicle. The two-stage evaluation
    uses reactive traffic by default. The planner gets no feedback during a rollout in either case ([[DIS-003]]).
  - **The terms.** Some result files leave out EC. Their divisor is 14, and their scores are not leaderboard figures.
metrics:
  - EPDMS, the extended PDM score (扩展 PDM 分数)
  - 'Multipliers: no at-fault collision (NC), drivable area (DAC), driving direction (DDC), traffic lights (TLC)'
  - 'Weighted terms: ego progress (EP), time to collision (TTC), lane keeping (LK), history comfort (HC), extended comfort (EC)'
notes: >-
  The benchmark is documented in autonomousvision/navsim on GitHub. The traffic settings are from its
  docs/traffic_agents.md (commit aa8ef495).
