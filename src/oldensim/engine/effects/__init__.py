"""One function for each effect of the vocabulary."""
