"""Marking a student’s working, naming the mistakes, and setting problems."""
