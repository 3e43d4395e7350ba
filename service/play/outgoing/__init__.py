"""What is to be said to players and masters, stored with its cause for `delivery` to send."""
