"""What the context views of a scene could see, and whether depth errors and gains lie there."""
