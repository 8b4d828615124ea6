id: FRM-a
title: FRM-a
authors: [author@example.org]
source: PPR-a
source_version: v1
overview: |
  A made-up paper on a gripper that
  holds light objects.
definitions:
  - {term: light, text: Under 2 kg., quote: under 2 kg, locator: page 1}
axioms:
  - {id: AX-1, statement: Friction is constant., quote: Friction is constant., locator: page 2}
theorems:
  - {id: TH-1, statement: It holds every light object., quote: The gripper holds every object under 2 kg.}
observations:
  - {id: OB-1, statement: It dropped 3 of 40., contradicts: [TH-1], quote: it dropped 3 of 40 objects}
arguments:
  - {id: AR-1, premises: [AX-1], concludes: [TH-1], statement: Friction suffices., locator: page 2}
