"""Players, controls and files that several panels, experiments or replications use."""
