id: FRM-signed
title: Signed, with a signature
authors: [author@example.org]
source: PPR-a
source_version: 1.10
overview: See [[CPT-cost]].
covers: [Section 1]
concepts: [CPT-cost, BMK-a]
definitions: [{term: 预算, text: The limit \(d\).}]
axioms: [{id: AX-1, title: Costs add, statement: Costs add up., notes: Not in a fingerprint.}]
theorems: [{id: TH-1, statement: 'The tail is within $d - 1$.', scope: {policy: careful, alpha: 0.50}}]
observations: [{id: OB-1, statement: Costs were low., locator: Section 1, quote: Costs stay low., supports: [TH-1]}]
arguments: [{id: AR-1, type: empirical, statement: So it holds., premises: [OB-1, AX-1], concludes: [TH-1]}]
commentary: {author: [It may not transfer.], library: [It is invented.]}
