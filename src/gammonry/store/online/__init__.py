"""Online matches, whose two players are each at a device of their own."""
