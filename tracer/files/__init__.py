"""Reading the files that teachers and students hand over, and writing output safely."""
