"""Marking a paper by running its method on the student's own tables."""
