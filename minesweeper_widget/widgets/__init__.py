"""What shows in a notebook. Gestures come up as messages, and the state goes down as one snapshot."""
