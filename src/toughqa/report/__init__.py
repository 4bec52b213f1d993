"""Tables, figures, the HTML report and the CI gates."""
