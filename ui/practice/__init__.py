"""The controls of practising and of checking homework."""
