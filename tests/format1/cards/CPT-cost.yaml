id: CPT-cost
title: 代价
definition: |
  The sum $C = \sum_t c_t$.

  每个回合的代价。
aliases: [cost, 成本]
broader: CPT-quantity
