id: FRM-renamed
formerly: [FRM-rejected]
title: A formalization that is rejected
authors: [author@example.org]
source: PPR-a
source_version: 1.10
overview: As it was read.
axioms: [{id: AX-1, statement: A premise.}]
