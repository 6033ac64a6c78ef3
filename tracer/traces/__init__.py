"""From what the user wrote to a finished run, and from a run to JSON."""
