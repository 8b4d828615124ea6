id: FRM-a
title: A bounded error
authors: ['model:drafter']
source: PPR-a
source_version: v1
overview: The error is bounded.
axioms:
  - {id: AX-1, statement: The trials are alike.}
theorems:
  - id: TH-1
    statement: The error $\size{e}$ is bounded.
    quote: The error stays below 10^{3}
    weight: 0.5
arguments:
  - {id: AR-1, premises: [AX-1], concludes: [TH-1], statement: Each trial shows it.}
