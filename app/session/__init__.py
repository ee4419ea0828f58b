"""The person’s work, their view of it, and the runs behind both."""
