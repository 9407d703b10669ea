"""Values without a solve: the learned evaluator and the opening book."""
