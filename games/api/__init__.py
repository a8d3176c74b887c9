"""The JSON API: parse, call one service or query, describe the result."""
