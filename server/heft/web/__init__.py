"""The local server: Foundry's socket, pairing, and the GM's panel."""
