"""Serial ports and the local listener, which carry the frames."""
