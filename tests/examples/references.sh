exec bash "$EXAMPLES/references/run.sh"
