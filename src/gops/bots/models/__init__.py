"""What Hard and Crazy learn about an opponent."""
