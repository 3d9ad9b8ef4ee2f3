"""One module for each rule: `plan` adds its recipe, and `run` carries that out."""
