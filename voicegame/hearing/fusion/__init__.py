"""From named evidence to calibrated chances, and from those to rulings."""
