description: "Not trained: the encoder with a new answer head."
parts: []
