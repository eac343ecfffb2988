"""Speed and memory, as ratios to the weak baseline in the same run."""
