"""What each viewer may know.

A view is built up field by field for its viewer, and is never made by cutting secrets out of a
state. So a new field in a state reaches nobody until it is added here.
"""
