"""Makes variations of one example: other values, sizes, layouts and settings that are as valid.

`variations.py` combines and orders the changes that the other modules list. What is valid is
learned from the reference, by running it (`probing.py`). docs/variations.md describes the result.
"""
