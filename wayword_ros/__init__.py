"""What the nodes share: start-up, QoS, message conversion and the table of nodes."""
