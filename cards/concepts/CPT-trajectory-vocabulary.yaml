id: CPT-trajectory-vocabulary
title: Trajectory vocabulary
authors: [drafting-model]
tags: [driving, trajectory-scoring]
aliases: [planning vocabulary, trajectory anchors, 轨迹词表]
about: [BMK-006]
definition: |
  A fixed set $\mathcal V$ of candidate trajectories, the same in every scene, often made by clustering recorded
  driving. Planning becomes a choice: given an observation $o$, a scorer $s$ rates each candidate, and the planner drives

  $$\tau^* = \arg\max_{\tau \in \mathcal V} s(\tau, o)$$

  However good its scorer, the planner can do no better than the best member of $\mathcal V$. A larger vocabulary
  raises that ceiling, and costs more to score.
