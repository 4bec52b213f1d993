# Each study says which source plays each role.
description: Ordinary questions alone.
parts:
  - {source: "${roles.ordinary}"}
