"""Several microphones: which are alive, their levels, whose sound each has, and from where."""
