id: CPT-tail-risk
title: Tail risk
authors: [drafting-model]
tags: [safety, statistics]
aliases: [tail cost, 尾部风险, 尾部代价]
definition: |
  The cost of the rare worst outcomes, which a mean can hide. For a cost $C$ and a confidence level $\alpha$, the usual
  measure is the conditional value at risk (条件风险价值), the mean of the worst $1 - \alpha$ of the distribution:

  $$\operatorname{CVaR}_\alpha(C) = \min_t \left\{ t + \frac{\mathbb E[(C - t)_+]}{1 - \alpha} \right\} \ge \mathbb E[C]$$

  A policy that costs 100 in one episode of twenty, and nothing otherwise, has a mean of 5 and a
  $\operatorname{CVaR}_{0.95}$ of 100. Some authors write $\alpha$ for the tail's mass instead, so state which is meant.
notes: The form as a minimum is Rockafellar and Uryasev's. It holds for discrete costs too.
