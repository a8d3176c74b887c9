"""Boards and match panels as HTML, shared by pages and sockets."""
