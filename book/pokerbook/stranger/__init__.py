"""What chapter 21 and its experiments need: sittings that can be watched, and a frequentist."""
