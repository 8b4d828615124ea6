id: CPT-quantity
title: Quantity
definition: A number, or a café bill.
