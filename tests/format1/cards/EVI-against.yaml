id: EVI-against
title: Against
statement: It failed.
source: PPR-a
contradicts: [CLM-contested]
