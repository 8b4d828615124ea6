id: FRM-outdated
title: A formalization that is outdated
authors: [author@example.org]
source: PPR-a
source_version: 1.10
overview: As it was edited.
axioms: [{id: AX-1, statement: A premise.}]
