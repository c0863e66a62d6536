"""Server-sent events: who is watching what, and the streams that tell them."""
