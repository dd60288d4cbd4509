exec bash "$EXAMPLES/for-name/run.sh"
