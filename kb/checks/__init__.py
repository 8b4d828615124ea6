"""Tables in, a method run, an outcome out; and the status of claims."""
