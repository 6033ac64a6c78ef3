"""Problem files with their rendered solutions; `tracer example` prints them."""
