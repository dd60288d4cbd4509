exec bash "$EXAMPLES/preparation/run.sh"
