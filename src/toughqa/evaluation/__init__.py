"""From a reader and suites to result rows, slices and distribution shift."""
