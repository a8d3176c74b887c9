"""Pages: parse a request, call one service or query, render."""
