id: PPR-utility
title: 'Data utility measurement, D/T/C/L: protocol v1'
authors: [drafting-model]
tags: [utility, manipulation]
year: 2026
version: v1
about: [BMK-libero, PRO-utility-v1]
notes: |
  A Chinese text (数据效用计量) in two parts: a summary of results and progress, then a protocol dated 2026-09-01 for
  pricing robot training data. The English title is ours. Our copy names no person as author and gives no address.

  It comes from the party that charges by the measure. We have not seen the roadmap, seed logs or evidence folder that it cites.
