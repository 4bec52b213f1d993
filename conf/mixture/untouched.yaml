description: "Not trained further: the encoder with its own answer head."
parts: []
