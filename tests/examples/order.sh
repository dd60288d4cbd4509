exec bash "$EXAMPLES/order/run.sh"
