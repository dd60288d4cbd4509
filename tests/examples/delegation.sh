exec bash "$EXAMPLES/delegation/run.sh"
