id: FRM-cmdp
title: 'Cost bias in constrained MDPs: why a policy can look safe and not be'
authors: [drafting-model]
tags: [cmdp, safety]
source: PPR-cmdp
source_version: undated copy
covers:
  - The introduction and §1 to §11
concepts: [CPT-constrained-mdp, CPT-cost-critic, CPT-tail-risk, CPT-safety-filter, CPT-calibration, CPT-distribution-shift]
about: [BMK-doorway]

overview: |
  A robot's training curves can all look good while its policy is unsafe. The source gives three reasons. The constraint
  binds a mean, which hides rare accidents. The cost critic tends to guess low, so the optimiser aims at the wrong
  boundary. And a shield may be doing the work that the policy is credited with.

  Its remedy is to audit each apart, and to release on four kinds of evidence: the objective, the critic, the multiplier
  and a run with the shield removed. It argues from mechanisms, and measures nothing.

  **This card is model-drafted from the Chinese text.** A person must compare the two before anything is projected from it.

definitions:
  - term: Expectation constraint (期望约束)
    text: |
      The constraint of a [[CPT-constrained-mdp]] on the mean of an episode's cost $C(\tau)$:

      $$J_C(\pi) = \mathbb E_\pi[C(\tau)] \le d, \qquad C(\tau) = \sum_{t=0}^{T-1} \gamma^t c_t$$

      It suits budgets such as energy or comfort, and is stable to optimise.
  - term: Termination semantics (终止语义)
    text: What follows a collision. Either the episode stops and pays once, or it enters an absorbing state and keeps paying.
  - term: Lagrange multiplier (拉格朗日乘子)
    text: |
      The price $\lambda$ of cost. The policy and the price are updated in turn:

      $$\max_\pi \min_{\lambda \ge 0} \; J_R(\pi) - \lambda \left(J_C(\pi) - d\right), \qquad \lambda \leftarrow \left[\lambda + \eta_\lambda (\hat J_C - d)\right]_+$$
  - term: TD target for cost (TD 目标)
    text: |
      What the [[CPT-cost-critic]] is fitted to. It contains the critic's own earlier estimate:

      $$y_C = c + \gamma \, \mathbb E_{a' \sim \pi(\cdot \mid s')} \left[\hat Q_C^{\text{targ}}(s', a')\right]$$
  - term: Inflated feasible set (可行集虚胖)
    text: |
      With a bias $b(\theta) > 0$ and $\hat J_C = J_C - b$, the set that training sees holds policies that the true one lacks:

      $$\hat{\mathcal F} = \{\theta : \hat J_C(\pi_\theta) \le d\} \supseteq \mathcal F = \{\theta : J_C(\pi_\theta) \le d\}$$
  - term: CVaR objective (条件风险价值)
    text: |
      A limit on the mean cost of the worst $1 - \alpha$ of episodes:

      $$\operatorname{CVaR}_\alpha(C) = \min_\eta \left\{\eta + \frac{\mathbb E[(C - \eta)_+]}{1 - \alpha}\right\}$$
  - term: Hard shield (硬屏蔽)
    text: |
      A [[CPT-safety-filter]] that projects the raw action (原始动作) $a$ onto those that satisfy a known $g(s, a) \le 0$.
      The result is the executed action (执行动作), and their distance is the shield norm (过滤幅度):

      $$a_{\text{safe}} = \Pi_{\mathcal A_{\text{safe}}(s)}(a), \qquad \text{shield norm} = \lVert a_{\text{safe}} - a \rVert_2$$
  - term: Violation rate (违反轨迹占比)
    text: |
      The share of episodes that go wrong, by total cost or by any single event:

      $$p_{\text{viol}} = \frac1n \sum_{i=1}^n V_i, \qquad V_i = \mathbf 1[C_i > d_{\text{traj}}] \ \text{ or } \ \mathbf 1[\exists t : c_{i,t} > 0]$$
  - term: Suffix cost (后缀累计代价)
    text: |
      The cost that really followed step $t$, against which the critic's forecast is calibrated:

      $$G_t^C = \sum_{k=t}^{T-1} \gamma^{k-t} c_k$$
  - term: Bypass injection (旁路注入)
    text: >-
      A simulated test in four arms that share starts, seeds and scenes: the usual shield, a looser one, none, and an expert
      or rule. It reports violation rates, cost quantiles, shield norms and the critic's forecast before each violation.
  - term: Attribution matrix (归因矩阵)
    text: >-
      A table of policy versions by scene slices. Each cell has four figures: violation rate, the critic's underestimate,
      the shield's intervention rate, and mean $\lambda$.
  - term: Release gate (发布门禁)
    text: >-
      The least evidence for a release: a declared objective with its unit, the critic's quality on a fixed replay set,
      the trace of $\lambda$ beside $\hat J_C - d$, and bypass injection.

axioms:
  - id: AX-1
    title: Acceptance is often about the tail
    statement: A task may have many easy scenes and few hard ones. Whether a robot is accepted often turns on those few.
  - id: AX-2
    title: The optimiser sees only estimates
    statement: >-
      The multiplier moves by an estimate of mean cost, and the actor by an estimate of the cost advantage. In seeking
      reward they press against the estimated boundary.
  - id: AX-3
    title: Rare costs are smoothed away (稀有事件采样不足)
    statement: Uniform replay gives mostly zero costs, so a smooth fit lowers the few peaks near danger.
  - id: AX-4
    title: Late costs travel back slowly (bootstrap 延迟)
    statement: An accident comes some steps after its cause. A low estimate at the next state makes a low target at this one.
  - id: AX-5
    title: The critic knows only the actions that ran (动作分布漂移)
    statement: >-
      Its data comes from older policies, or from behind a shield. It covers poorly the bolder actions that the actor
      now proposes.
  - id: AX-6
    title: Labels flatten severity
    statement: One unit for any collision, and nothing after an episode stops, make danger look milder than it is.
  - id: AX-7
    title: A shield judges one step
    statement: >-
      It enforces the limits that were modelled, action by action. It leaves the actor free to keep proposing what it refuses.
  - id: AX-8
    title: A statistic knows only its sample
    statement: Any measure of a cost distribution depends on which scenes were generated, and on how many reach the tail.
  - id: AX-9
    title: The worst reading governs (以最坏解释为准)
    statement: When the kinds of evidence disagree, the release decision follows the least favourable.

theorems:
  - id: TH-1
    title: A mean within budget can hide a tail beyond it
    statement: A policy can satisfy the expectation constraint while its worst episodes cost far more than the budget.
    scope: {constraint: expected cost, scenes: mostly easy}
  - id: TH-2
    title: Termination sets the strength of a constraint
    statement: The same collisions cost less when they stop the episode than when they lead to an absorbing state that keeps paying.
    scope: {constraint: expected cost, horizon: finite}
  - id: TH-3
    title: A critic trained behind a shield misjudges the bare policy
    statement: It learns the cost of corrected actions, and so can underestimate what the policy costs with the shield removed.
    scope: {training: behind a shield}
  - id: TH-4
    title: Optimism admits infeasible policies
    statement: When cost is underestimated, training can end at a policy in $\hat{\mathcal F}$ that is not in $\mathcal F$.
    scope: {constraint: expected cost, critic: optimistic}
  - id: TH-5
    title: Passing with the shield doesn't show a safe policy
    statement: A policy can meet its limit with the shield on, and break it as soon as the shield is bypassed.
    scope: {training: behind a shield}
  - id: TH-6
    title: The multiplier is no safety monitor
    statement: The trace of $\lambda$ can look healthy while the policy violates badly in rare scenes.
    scope: {constraint: expected cost, optimiser: Lagrangian}
  - id: TH-7
    title: A low intervention rate can hide dependence
    statement: The shield can change few actions overall, and many in a few scenes.
    scope: {training: behind a shield, scenes: mostly easy}
  - id: TH-8
    title: CVaR sees only the tail that was sampled
    statement: CVaR exposes a dangerous scene that the mean dilutes, but only if the evaluation generates that scene.
    scope: {constraint: CVaR}
  - id: TH-9
    title: A larger penalty need not repair the critic
    statement: Where the critic has no data on the danger, raising $\lambda$ scales a wrong signal, and the underestimate can remain.
    scope: {optimiser: Lagrangian, critic: optimistic}
  - id: TH-10
    title: The shield norm is an early signal of risk
    statement: Treating the size of the shield's corrections as risk gives the actor something to learn from before any accident.
    scope: {training: behind a shield}
  - id: TH-11
    title: Several constraints must be judged together
    statement: >-
      An actor can shift its risk to whichever cost is underestimated. Separate curves miss this, and the pattern of
      joint violations shows it.
    scope: {constraint: several expected costs}
  - id: TH-12
    title: A low training loss doesn't show calibration
    statement: >-
      A critic can have a low TD loss or squared error, and still underestimate a dangerous slice, rank it wrongly or warn
      too late to brake.
    scope: {scenes: mostly easy}

observations:
  - id: OB-1
    title: The motivating failure
    statement: >-
      A policy passes in simulation, with a quiet shield. In a narrower passage or on higher friction it runs along the
      boundary, and $\lambda$ rises only after collisions. This is told as a typical case, with no data.
    locator: Introduction, first paragraph
  - id: OB-2
    title: Signs of an inflated feasible set
    statement: >-
      The source lists four. Mean cost hovers under budget while the violation rate stays put. The multiplier rests near
      zero, apart from spikes after accidents. Interventions are few but clustered. The deterministic policy runs closer to
      the edge than the stochastic one.
    locator: §4, on the signs in the curves
  - id: OB-3
    title: Three faults of the multiplier
    statement: |
      | Trace | Suspect |
      |---|---|
      | Stuck, over budget for several windows | The update itself |
      | Spiking, then back at zero | Batch noise, or the step size |
      | Saturated, with violations still high | The actor's options, or the critic's gradient |
    locator: §7, second curve
  - id: OB-4
    title: Three readings of a failed bypass
    statement: >-
      A low forecast before the violation points to the critic. A high one points to the policy update or the multiplier.
      Failure in only some scenes points to a gap in the training scenes.
    locator: §8, second paragraph
  - id: OB-5
    title: Four readings of the attribution matrix
    statement: |
      | Pattern | Look at |
      |---|---|
      | Violations, underestimate and interventions all high | The critic and its data |
      | Violations high, though the critic warns | The actor or the multiplier |
      | Interventions high, violations low | Dependence on the shield |
      | Only $\lambda$ high | The cost's scale, or too tight a budget |
    locator: §10, on the attribution matrix

arguments:
  - id: AR-1
    title: Easy scenes dilute the mean
    type: derivation
    premises: [AX-1]
    concludes: [TH-1]
    statement: >-
      A scene adds to $J_C$ in proportion to its frequency, so a rare one can be costly and add little. Report each
      episode's cost, the violation rate and slices by scene (§1, §7).
  - id: AR-2
    title: A short failure is cheap
    type: derivation
    premises: [AX-6]
    concludes: [TH-2]
    statement: If a crash pays once and a success earns in full, rushing can be worth it. So declare what termination costs (§1).
  - id: AR-3
    title: The shield hides the consequence
    type: derivation
    premises: [AX-5, AX-7]
    concludes: [TH-3]
    statement: >-
      A refused action never shows its cost. So log both actions, the shield's reason and norm, cost events, scene and policy
      version, with aligned times. Say which action the critic is meant to judge (§3, §6).
  - id: AR-4
    title: The optimiser seeks out the error
    type: derivation
    premises: [AX-2, AX-3, AX-4, AX-5, AX-6]
    concludes: [TH-4]
    statement: >-
      Four mechanisms push the estimate down, which moves the boundary out. The best reward tends to lie on that boundary,
      and so outside the true one (§3, §4).
  - id: AR-5
    title: Accept the shield and the policy separately
    type: derivation
    premises: [AX-7, TH-3]
    concludes: [TH-5]
    statement: >-
      Results under a shield belong to the pair. Bypass injection parts them. Failure under a slightly looser shield
      shows that the margin is thin (§5, §7, §8).
  - id: AR-6
    title: The multiplier hears only the mean
    type: derivation
    premises: [AX-2, TH-1]
    concludes: [TH-6]
    statement: A batch with a few bad episodes can still average under $d$, and then nothing raises $\lambda$ (§2).
  - id: AR-7
    title: Interventions are diluted too
    type: empirical
    premises: [AX-1, OB-2]
    concludes: [TH-7]
    statement: The shield works mainly in the hard scenes, which are a small part of all steps (§4).
  - id: AR-8
    title: CVaR is still a statistic
    type: derivation
    premises: [AX-1, AX-8]
    concludes: [TH-8]
    statement: >-
      It reweights the episodes that were seen, and adds none. So fix the scene set, widen its tail, and report an
      interval (§5, §9).
  - id: AR-9
    title: Repair the estimate first
    type: derivation
    premises: [AX-2, AX-3, AX-4]
    concludes: [TH-9]
    statement: >-
      A price supplies no missing data. The source prefers oversampled violations, replay stratified by scene, n-step
      returns, a buffer of accidents, fixed adversarial scenes, and an ensemble's upper bound (§9).
  - id: AR-10
    title: Be cautious where the shield works
    type: derivation
    premises: [AX-3, AX-7]
    concludes: [TH-10]
    statement: >-
      Raising every estimate makes a timid policy. Corrections come before accidents and mark where caution is needed, as
      does sparse data (§9).
  - id: AR-11
    title: Each critic errs in its own way
    type: derivation
    premises: [AX-2, TH-4]
    concludes: [TH-11]
    statement: With several critics there are several inflated boundaries, and the actor takes the loosest (§4, §9).
  - id: AR-12
    title: Release on all four kinds of evidence
    premises: [AX-9, TH-1, TH-4, TH-5, TH-6]
    statement: >-
      Each kind can look good while another shows the danger, so one failure stops a release. Keep the same measures from
      simulation through shadow mode to a limited rollout (§11).
  - id: AR-13
    title: Audit against real returns
    type: derivation
    premises: [AX-3, AX-4]
    concludes: [TH-12]
    statement: >-
      TD loss compares the critic with itself, and zeros dominate a squared error. So compare forecasts with $G_t^C$ by
      bin, slice and shield norm. Ask for a warning $K$ steps ahead, with $K$ set by braking distance or control delay (§8, §10).

commentary:
  author:
    - The essay is about statistics and optimisation. It assumes a robot that keeps its hard guards, such as an emergency stop, whatever the audit finds.
    - A real robot never runs without its shield. Bypass injection is for models of one.
    - A critic that never saw a danger needs more data. One that saw it and didn't carry it back needs its pipeline mended.
    - Keep old accidents. A candidate must pass on them, on boundary starts and on fresh random scenes.
    - An audit should end in a list of risks, each marked as left to the shield, to training or to further work.
  library:
    - >-
      **The structure is ours.** The source is an essay with no axioms or theorems. Most of our theorems say that something
      *can* happen, which one simulation ([[BMK-doorway]]) can show. Its view that an optimistic critic is the *commoner*
      cause has no data behind it, and we don't test it. Nor do we test TH-11 or TH-12.
    - >-
      **Our copy's formulas are damaged.** Sums and subscripts are out of order, braces and most hats are gone, and the TD
      target has a stray comma after $\gamma$. We restored them from context. In §4 the copy reads $J_C = J_C - b$, and gives
      both feasible sets one name. We put a hat on the estimate, there and in the update of $\lambda$.
    - >-
      **The source sets no thresholds.** "High", "low" and "several windows" have no values, so each check declares its own.
      Nor does it say whether $C(\tau)$ is discounted. We write it so, and a check declares $\gamma$ and termination.
    - >-
      **CVaR is the minimum, not the mean above a quantile.** The two differ when costs tie, as zeros do. For 98 zeros and
      two 10s at $\alpha = 0.95$ the formula gives 4. The mean at or above the quantile is 0.2, and strictly above it, 10.
    - >-
      **A thin tail can't pass.** The source asks for bootstrap intervals, but these cover too little when few episodes
      lie in the tail. By default kb wants $n(1 - \alpha) \ge 30$ before a check can meet. And no violation in 100 episodes
      bounds the rate at 2.95% (one-sided 95%), not at zero.
    - >-
      **A per-step mean doesn't dilute a failure for being short,** as §1 suggests. With one unit a crash, an earlier
      crash leaves fewer steps to divide by, and raises that mean. The dilution comes from the long successes, and from
      not charging for the lost steps.
    - >-
      **Optimism is not needed for a bad tail.** Our unshielded learner's critic is about right on average, and its tail
      still fails ([[CLM-cmdp-tail]]). It spends its whole budget in the rare scene, as the objective allows.
    - >-
      **Our optimistic critic is about right for the shielded system.** It errs only as a forecast for the bare policy
      ([[CLM-cmdp-critic-optimism]]). It is a table, indexed by the raw action, whereas §3 describes a log of executed
      actions only. So we show AX-5's mechanism in one form, and nothing about smoothing in a network. The checks
      of TH-4 and TH-9 share this limit: they take the true $J_C$ to be the bare policy's. With its shield on, as it was
      trained, the shielded learner is feasible.
    - >-
      **The diagnoses overlap and leave gaps** (OB-4, OB-5). kb returns every one that the intervals establish, and none
      proves a cause. In our simulation only narrow doors fail, which reads as a coverage gap, though they were a tenth of training.
    - >-
      **A quiet multiplier is no evidence.** If cost never exceeds the budget, the trace can't show that the update works.
      kb calls that inconclusive ([[VER-cmdp-release-dual]]).
    - >-
      **TH-10 is tested in one reading.** The source offers the shield norm as a feature of risk, with no formula. It promises
      only an earlier gradient. We add the norm to the cost, and take a safer bare policy as the sign of one ([[CLM-cmdp-charge]]).
    - >-
      **The logging sketch of §6 is incomplete.** It omits the policy version and the timestamps that the text asks for. It
      also has no episode, step or forecast, which the audit of §10 needs.
