id: EVI-for
title: For
statement: It held.
source: PPR-a
supports: [CLM-reported]
scope: {n: 8}
