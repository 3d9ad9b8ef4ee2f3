"""Named-entity taggers behind one interface."""
