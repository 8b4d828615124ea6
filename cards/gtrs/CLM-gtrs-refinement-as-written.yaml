id: CLM-gtrs-refinement-as-written
title: The refinement target, as written, stays within δ of the truth
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
statement: >-
  For a truth $y$, a prediction $\hat y$ and a teacher's score $s$, all in $[0, 1]$, the target
  $\hat y + \operatorname{clip}(s - y, -\delta, \delta)$ is within $\delta$ of $y$.
about: [FRM-2506.06664/TH-2, CLM-gtrs-refinement-corrected]
notes: >-
  Stated in order to be tested. The formula is that of the Chinese reconstruction, which doesn't define its symbols. This
  says nothing of the paper's own formula or of GTRS's code.
scope: {form: as written, reading: y is the truth and ŷ the prediction}
