id: CLM-gtrs-refinement-corrected
title: The corrected refinement target stays within δ of the truth
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
statement: >-
  For a truth $y$ and a teacher's score $s$, the target $y + \operatorname{clip}(s - y, -\delta, \delta)$ is within
  $\delta$ of $y$, whatever the model predicts.
about: [FRM-2506.06664/TH-2, CLM-gtrs-refinement-as-written]
scope: {form: corrected}
