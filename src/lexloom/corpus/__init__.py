"""From passages of text to a vocabulary and an array of integers."""
