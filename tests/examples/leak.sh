exec bash "$EXAMPLES/leak/run.sh"
