exec bash "$EXAMPLES/deadlock/run.sh"
