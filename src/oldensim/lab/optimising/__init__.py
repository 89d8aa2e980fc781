"""The split and placement that lose least, and the smallest army that wins."""
