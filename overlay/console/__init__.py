"""What the operator has typed but not yet entered, and what it would do."""
