id: AX-a
title: An axiom
statement: Episodes are independent.
