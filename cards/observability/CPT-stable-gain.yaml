id: CPT-stable-gain
title: Stable gain
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
aliases: [stable practical gain, 稳定收益]
broader: [CPT-paired-comparison]
about: [PPR-observability-results]
definition: |
  A paired gain that is large enough to matter, has a 95% interval above 0, and leaves most units no worse. The
  observability experiment asks for a mean of at least 0.02 AbsRel, and for 75% of scenes to improve or tie.

  kb calls such a gain *ruled out* when the interval of the mean, or of that share, lies below its threshold. A gain that
  is neither shown nor ruled out is inconclusive.
