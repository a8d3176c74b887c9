"""The site under load, over real sockets."""
