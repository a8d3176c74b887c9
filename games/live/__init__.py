"""Sockets: parse a frame, call one service, and push what was committed."""
