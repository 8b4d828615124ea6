id: FRM-observability
title: Why a scene state fitted to context views fails on new ones
authors: [drafting-model]
tags: [observability, 3d-reconstruction]
source: PPR-observability
source_version: V1
covers:
  - §0 to §33 and §39, the design and its reasoning
  - §34 to §38 in outline only, since they list tests, files, plots and report fields
concepts: [CPT-context-observability, CPT-ray-geometry-supervision, CPT-paired-comparison, CPT-matched-control, CPT-preregistration]
about: [PRO-observability-v1, PPR-observability-results]

overview: |
  A voxel grid fitted to a few colour and depth views explains those views well, and new views badly. The same grid does
  far better when it is fitted with the new views' answers. So the grid can hold a better scene than the fit finds. Why?

  The source plans an experiment to tell three causes apart: the surface was never seen; it was seen and still inferred
  wrongly; or the loss accepts wrong densities. Phase A sorts the test pixels by how many views saw them. Phase B adds two
  losses, alone and together. The answers are to decide what the next learned model needs.

  The source is a plan ([[PRO-observability-v1]]). What came of it is in [[PPR-observability-results]].

  **This card is model-drafted from the Chinese text.** A person must compare the two before anything is projected from it.

definitions:
  - term: Context and sealed query (上下文与封存查询)
    text: >-
      Context views are those that a state is fitted to. Query views test it. Their true depth is opened only once the
      state is sealed, that is, final.
  - term: Context-direct state (直接优化的状态)
    text: >-
      A $16^3$ grid of density logits and colours, optimised for one scene on its context views for 10,000 steps, and
      rendered with 64 samples a ray. A *carrier* (载体) is a learned model that would produce such a state.
  - term: Query oracle (查询监督诊断)
    text: The same grid, renderer and bounds, with supervision from the query. It is a diagnostic, not a method or a bound.
  - term: AbsRel (绝对相对误差)
    text: |
      The main error. The source uses the name without a formula; the usual one, for pixels $P$ and distances along the ray, is

      $$\operatorname{AbsRel}(P) = \frac{1}{|P|} \sum_{p \in P} \frac{|\hat d_p - d_p|}{d_p}$$
  - term: Support from a view (可见支持)
    text: |
      A query pixel and its true depth give a world point $X_q$. Context view $c$ supports it when it lies in front of the
      camera, inside the image and on a valid depth $d_c$, and its own distance $r_c$ from the camera satisfies

      $$|r_c - d_c| \le 0.05\,\text{m} + 0.01\,d_c$$
  - term: OBS0, OBS1 and OBS2PLUS (可观测性分类)
    text: >-
      The query pixels with no supporting view, with one, and with more. Those of OBS2PLUS also have a triangulation
      angle (三角化角度), binned at 5°, 15° and 30° for description.
  - term: Occlusion and front conflict (遮挡与前方深度冲突)
    text: >-
      For a point that falls on valid context depth: $r_c$ well above $d_c$ is an occlusion, and well below it a front
      conflict. Neither is support.
  - term: Regional gap (可观测性差距)
    text: |
      For each class $k$,

      $$G_k = \operatorname{AbsRel}_{\text{context-direct}}(k) - \operatorname{AbsRel}_{\text{oracle}}(k)$$
  - term: Observability status (可观测性状态)
    text: >-
      OBSERVED_REGION_FAILURE when OBS2PLUS keeps a clear gap. UNOBSERVED_REGION_DOMINANT when it is close to the oracle
      and the error lies in OBS0 and OBS1. MIXED when both parts show a clear gap. The fourth value is INCONCLUSIVE.
  - term: Surface band (表面带)
    text: |
      The samples $t_i$ of a context ray with $|t_i - d^*| \le \tau$, where $d^*$ is its true depth. For a voxel with edges
      $s_x, s_y, s_z$,

      $$\tau = \tfrac12 \sqrt{s_x^2 + s_y^2 + s_z^2}$$
  - term: Free-space loss (自由空间损失)
    text: |
      In the recommended form, the mean opacity before the band:

      $$L_{\text{free}} = \operatorname{mean}\{\alpha_i : t_i < d^* - \tau\}$$
  - term: Surface loss (表面损失)
    text: |
      In the recommended form, with rendering weights $w_i$:

      $$L_{\text{surface}} = -\log\Big(\varepsilon + \sum_{|t_i - d^*| \le \tau} w_i\Big)$$
  - term: S0 to S3 (监督变体)
    text: >-
      S0 has the colour loss, AbsRel on rendered depth, and the earlier regulariser. S1 adds $L_{\text{free}}$ to it, S2
      adds $L_{\text{surface}}$, and S3 adds both.
  - term: Gap closed (差距缩小量)
    text: |
      With query errors $E$, variant $x$ closes $(E_0 - E_{\text{oracle}}) - (E_x - E_{\text{oracle}})$ of the gap. As a fraction, that is

      $$\frac{E_0 - E_x}{E_0 - E_{\text{oracle}}}$$
  - term: Supervision status (几何监督状态)
    text: >-
      One of FREE_SPACE_DOMINANT, SURFACE_DOMINANT, COMPLEMENTARY, NO_CLEAR_GAIN, HARMFUL and INCONCLUSIVE. It must rest on
      the paired comparisons and on how they spread over scenes.
  - term: Wrong-scene damage (错误场景损伤)
    text: The rise in error when a scene's query cameras render the state of another scene.
  - term: Cases A to F (决策矩阵)
    text: |
      | Case | Pattern | Lesson for the next carrier |
      |---|---|---|
      | A | OBS2PLUS is near the oracle, and the rest is poor | Complete the scene with a learned prior |
      | B | OBS2PLUS is far from it, and S3 helps | Train with geometry supervision |
      | C | OBS2PLUS is poor, and S3 doesn't help | Try multi-view stereo, cost volumes or visibility-aware lifting |
      | D | Only the free-space loss helps | Density was drifting in front of surfaces |
      | E | Only the surface loss helps | The depth loss left the weight spread out |
      | F | The two together are clearly best | Build in ray geometry supervision |

axioms:
  - id: AX-1
    title: Depth agreement shows visibility
    statement: A view has seen a point when its own depth matches the point's distance, within the tolerance.
  - id: AX-2
    title: A depth ray is silent past its surface
    statement: It shows empty space up to the surface and matter at it. What lies behind may be either.
  - id: AX-3
    title: The oracle is a fair reference
    statement: With the grid, renderer and bounds in common, a gap to the oracle comes from supervision and inference.
  - id: AX-4
    title: Matched runs isolate a loss
    statement: Runs that share everything but one loss differ because of it, if no query result guided any choice.
  - id: AX-5
    title: The scene is the unit
    statement: Scenes can be resampled as independent units. The pixels of one scene can't.

theorems:
  - id: TH-1
    title: The context fit trails the oracle
    statement: Its query AbsRel is higher by 0.213435, with a 95% interval of 0.134787 to 0.302639.
    scope: {scenes: 17 exposed development scenes, grid: 16, steps: 10000}
  - id: TH-2
    title: Ten times the steps brings no stable gain on the query
    statement: A better fit to the context, bought by going from 1,000 steps to 10,000, brings no stable gain on the query.
    scope: {scenes: 17 exposed development scenes, grid: 16, steps: 1000 to 10000}
  - id: TH-3
    title: In frame is not the same as seen
    statement: A query point can fall inside a context image and still be hidden from it.
    scope: {cameras: known, depth: true ray distance}
  - id: TH-4
    title: The surface loss gathers weight at the surface
    statement: Adding $L_{\text{surface}}$ concentrates a context ray's rendering weight in the band around its true depth.
    scope: {grid: 16, rays: context}
  - id: TH-5
    title: The place of the gap points to its cause
    statement: >-
      A large gap in OBS2PLUS is a failure of inference. A gap confined to OBS0 and OBS1 suggests that the scene is
      underconstrained, and needs completion.
    scope: {grid: 16, reference: query oracle}
  - id: TH-6
    title: A lower error need not mean recovered geometry
    statement: >-
      A gain may come from a prior when it lies mostly in OBS0, or survives another scene's state. A state that can be
      shuffled without harm has not been shown to hold spatial structure.
    scope: {grid: 16, variants: S0 to S3}

observations:
  - id: OB-1
    title: The gap of the earlier round
    statement: >-
      Query AbsRel is 0.361480 for the context-direct state and 0.148045 for the oracle. The difference is 0.213435, with a
      95% interval of 0.134787 to 0.302639.
    locator: §0, facts 2 to 4
    supports: [TH-1]
  - id: OB-2
    title: Ten times the steps
    statement: Between 1,000 and 10,000 steps the context error keeps falling, with no stable gain on the query.
    locator: §0, fact 5
    supports: [TH-2]
  - id: OB-3
    title: Depth matters
    statement: Fitting to colour alone is clearly worse than fitting to colour and depth. No figure is given.
    locator: §0, fact 6
  - id: OB-4
    title: The context is fitted well
    statement: The baseline's AbsRel on its own context views is about 0.083607.
    locator: §4

arguments:
  - id: AR-1
    title: The grid could do better
    type: empirical
    premises: [AX-3, AX-5, OB-1]
    concludes: [TH-1]
    statement: The interval lies far above 0, and the two fits have the same capacity.
  - id: AR-2
    title: Stop adding steps
    type: empirical
    premises: [OB-2, OB-3, OB-4]
    concludes: [TH-2]
    statement: >-
      The context is already explained, and explaining it better doesn't carry over. So keep depth, fix the budget, and ask
      what the context leaves open.
  - id: AR-3
    title: Compare depths as well as positions
    type: derivation
    premises: [AX-1]
    concludes: [TH-3]
    statement: All points on a ray share a pixel, and the camera sees only the first surface among them.
  - id: AR-4
    title: Supervise what a ray knows
    type: derivation
    premises: [AX-2]
    concludes: [TH-4]
    statement: >-
      The loss falls as the band's weight rises, without naming one voxel to fill. The voxel sets the band's width, which
      leaves nothing to tune. The space behind gets no label.
  - id: AR-5
    title: Split the gap by evidence
    type: derivation
    premises: [AX-1, AX-3, TH-1]
    concludes: [TH-5]
    statement: Where two views saw the surface, a lack of observation can't excuse the gap. Elsewhere it can.
  - id: AR-6
    title: Ask where a gain came from
    type: derivation
    premises: [AX-2, AX-4]
    concludes: [TH-6]
    statement: >-
      Matched runs credit a gain to the loss, but don't show how it arose. No context ray measured an OBS0 surface, and a
      state that serves any scene says little about this one.

commentary:
  author:
    - The aim is to explain the gap. This is no benchmark of a new method, and no search for the best-scoring loss.
    - The 17 scenes have been used before. A fresh holdout waits until a learned carrier is frozen.
    - A variant that fits the context a little worse and the query much better is a good result.
    - If even explicit supervision leaves the gap, change the architecture and stop adding losses.
    - Visibility-aware fusion is worth trying if error falls with support. If OBS2PLUS is poor too, it may not be enough.
    - >-
      Sixteen regression tests are to guard the sealing, the losses, the matching and the statistics. Seven plots and
      fourteen set questions make up the report.
  library:
    - >-
      **The structure is ours.** The source gives instructions, and no axioms or theorems. TH-4 is the stated purpose of a
      loss, which we read as a claim. TH-5 and TH-6 are rules of interpretation, and have no check. TH-2 comes with no
      figures to check.
    - >-
      **There are no thresholds.** A "clear" gap and "close to the oracle" are left open, as is the baseline's tolerance.
      A check must declare them. Ours use the values that the experiment published ([[CPT-stable-gain]]).
    - >-
      **The statuses and cases overlap.** MIXED implies OBSERVED_REGION_FAILURE, and B can hold with D, E or F. kb returns
      every match, and INCONCLUSIVE when there is none. It says "only" or "no gain" when a gain is ruled out, not when one
      is merely unproven. §39 also uses the letters A to E for a different list than §31.
    - >-
      **COMPLEMENTARY is undefined.** We require S3 to beat S0, S1 and S2. The lowest mean isn't enough: S3 has it, and adds
      next to nothing to S2 ([[CLM-observability-complementary]], [[CLM-observability-surface-dominant]]).
    - >-
      **"Best" invites selection.** The summary of §38 wants an interval for the best variant. On pure noise, the best of
      three shows a gain in about 11% of trials with 17 scenes, so kb also offers a simultaneous interval. The experiment
      avoided this: its rules name S3 in advance.
    - >-
      **Erratum: §16 offers a choice that isn't one.** Half the diagonal and 1.0 times the half diagonal are the same $\tau$.
    - >-
      **The losses have gaps.** A band or the stretch before it may hold no sample; kb counts such rays and leaves them out
      of that mean. The weights aren't defined; we use $w_i = \alpha_i \prod_{j<i} (1 - \alpha_j)$. With these, the surface
      loss also penalises opacity before the band, so S2 already does part of S1's work.
    - >-
      **Visibility is approximate.** The source doesn't say how depth is read between pixels, or what "well above" means.
      kb takes the nearest pixel, and the same tolerance. One view can see a point that is hidden from another, so
      occlusion overlaps the OBS classes. A check must declare ray distance or z-depth ([[CLM-observability-toy-labels]]).
    - >-
      **The fraction closed can be undefined.** kb gives it only when the base gap's interval is above 0. Here it is
      ([[CLM-observability-gap-closed]]).
    - >-
      **One scene carries no information.** In the published results, ai_009_001 has an AbsRel of exactly 1 under every
      variant and the oracle, as a rendered depth of 0 would give. It stays in each mean, and counts as "not worse".
      Without it the gap of TH-1 is 0.226775.
    - >-
      **Two gaps are in print.** 0.213435 is the earlier round's ([[CLM-observability-gap]]). The rerun of the baseline
      gives 0.213511 ([[CLM-observability-baseline]]), and the gains are measured from that rerun.
    - >-
      **The oracle has seen the answers.** Part of any gap may be its fit to the very pixels that are scored, which no
      inference from the context could match. That weakens AX-3 and TH-5. Our toy has exact depth and still shows a gap
      where both views see the surface ([[CLM-observability-toy-unobserved]]), though we have not shown that this is why.
    - >-
      **Our checks start from published per-scene results.** They confirm the statistics, not the fits or the sealing.
      MIXED is checked by our rule, which differs from the experiment's ([[CLM-observability-mixed]]).
