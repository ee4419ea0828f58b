"""Words and formulas: narration, working, definitions and notation."""
