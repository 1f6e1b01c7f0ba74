"""What both games are built from: modifiers, conditions, declarations and the step loop."""
