"""Distribution shift, after Miller et al. (2020): what a model loses on SQuADShifts, and why."""
