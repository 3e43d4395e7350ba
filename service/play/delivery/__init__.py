"""From the outbox to the accounts and the forums."""
