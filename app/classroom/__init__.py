"""Marking a whole class: its submissions, their grades and the gradebook."""
