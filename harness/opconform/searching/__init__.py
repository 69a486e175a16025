"""`opconform search`: draws variations of samples for as long as it is allowed to."""
