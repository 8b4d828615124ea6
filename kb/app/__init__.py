"""Use cases: what kb does when it writes. They print nothing, so any front end can call them."""
