"""Runs, reports and exams told as documents: the narratives in templates/ call what is here."""
