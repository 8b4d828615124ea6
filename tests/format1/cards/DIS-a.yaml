id: DIS-a
title: A discussion
text: On [[FRM-signed/TH-1]].
about: [PPR-a]
superseded_by: DIS-b
