"""Built-in perturbation suites. The registry imports every module here, in name order."""
