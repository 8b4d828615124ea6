id: CLM-observability-mixed
title: By kb's rule, the published regional gaps are MIXED
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
statement: >-
  S0 trails the oracle by a mean of at least 0.02 AbsRel, with a 95% interval above 0, both in OBS2PLUS and in OBS0 and
  OBS1 taken together.
scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
needs: [observed, unobserved]
concepts: [CPT-context-observability, CPT-paired-comparison]
about: [FRM-observability/TH-5]
notes: >-
  This is kb's rule for MIXED. The experiment's has the same test for OBS2PLUS, but asks that OBS0 and OBS1 hold at
  least half of the positive gap. It reports 77.5%. That share needs each scene's pixel fractions, which the library
  doesn't hold, so we have not recomputed it.
