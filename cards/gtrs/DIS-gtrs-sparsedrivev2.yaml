id: DIS-gtrs-sparsedrivev2
title: Does a scoring planner need generated proposals?
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
about: [FRM-2506.06664/AX-1, PPR-2506.06664, PPR-2603.29163, BMK-006]
text: |
  GTRS takes it as given that a fixed vocabulary is too coarse on its own ([[FRM-2506.06664/AX-1]]). SparseDriveV2
  ([[PPR-2603.29163]]) holds that more density is all it lacks. Their headline figures can't decide the matter:

  | | GTRS-Dense | SparseDriveV2 |
  |---|---|---|
  | Candidates | 8,192 fixed, plus diffusion proposals | Fixed pairings of path and speed profile |
  | Backbone | V2-99 in the released checkpoint | ResNet-34 |
  | Evaluation | Navhard | NAVSIM; its README's summary names no split |
  | EPDMS | 43.4 (second-hand); 41.7 for the checkpoint | 90.1 |

  The gap is no measure of the methods. On Navhard, even the privileged planner PDM-Closed scores only 51.3
  (second-hand).

  The nearest thing to a direct test is in GTRS's ablation, which we know from third-party notes. Without dropout,
  adding the proposals to $\mathcal V_{XL}$ at inference takes EPDMS from 39.7 to 40.8. That gain has no interval,
  and was found at one density, 16,384 trajectories. Both papers could be right: proposals may help there and stop
  helping in a far denser vocabulary.

  **What would make this a conflict.** Two claims with the same split, metric, backbone, compute and candidate
  budget. The experiment to run scores vocabularies of rising density, each with and without proposals, and reports
  the paired difference per scene with an interval. Until then the library takes no side.
