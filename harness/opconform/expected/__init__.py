"""Works out what a program gives, and how far from that a right kernel may be."""
