exec bash "$EXAMPLES/jar-conflict/run.sh"
