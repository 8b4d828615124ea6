id: PRO-observability-v1
title: The observability and supervision protocol, V1
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
about: [PPR-observability, FRM-observability, CPT-preregistration, CPT-matched-control]
rules:
  - >-
    Scenes. Work on the 17 development scenes of the earlier round, and claim no independent validation from them.
    Nothing may be computed on the final holdout.
  - >-
    Setup. Only the geometry losses vary. The $16^3$ grid, 64 samples a ray, bounds, frames, optimiser and 10,000 steps
    carry over. No carrier is trained.
  - >-
    Baseline first. Recover AbsRel of about 0.083607 on the context, 0.361480 on the query and 0.148045 for the oracle.
    A failure halts the main runs.
  - >-
    Sealing. True query depth serves to score and label finished states. It has no part in fitting a context state, or
    in choosing bounds, weights, band widths, checkpoints or scenes.
  - >-
    Visibility. A context view sees a point that is in front of it, in its frame, and within 0.05 m plus 1% of its valid
    depth there. Count such views, and keep occlusions and front conflicts apart. Angle bins have edges at 5°, 15° and 30°.
  - >-
    Regions. Beside the overall error, give that of OBS0, OBS1, OBS2PLUS and each angle bin, with its share of pixels
    and the number of scenes that lack it. Drop no pixel for being hard to see. Do this for four states: the
    context-direct one, the oracle, the frozen carrier and the frozen anchor.
  - >-
    Variants. S0 to S3 share their starting state, seed and ray batches. All keep the colour and rendered-depth losses.
  - >-
    Losses. The band reaches half a voxel's diagonal to each side of the surface, and nothing behind it is labelled empty.
    Fix the forms and weights beforehand, from context-side evidence alone.
  - >-
    Controls. Score S0 and the best preregistered variant with another scene's state, from the same query cameras. Score
    that variant with a shuffled state and a zero state too.
  - >-
    Statistics. Resample scenes, never pixels: 10,000 paired draws, seed 20260927, a 95% percentile interval. Add the
    median, the counts of better, tied and worse scenes, leave-one-out means, and the shares of the top one and three.
  - >-
    Reporting. Show context and query errors together, with colour MSE, RMSE, δ1, opacity and coverage for each variant.
    The fraction of the gap closed is a description, not a share of an optimum.
    The rules don't change to reach a favourable verdict.
notes: |
  These are the source's rules in our words. This card was written after the results were known, and is not frozen, so
  runs under it are post hoc. That says nothing against the experiment's own preregistration.

  The protocol sets no thresholds. Our checks take them from the experiment's published rules ([[CPT-stable-gain]]).
