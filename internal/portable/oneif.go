package portable

// OneIf is 1 for true and 0 for false. It compiles to no branch, so a loop can
// count with it what the processor could not predict.
func OneIf(truth bool) int {
	if truth {
		return 1
	}
	return 0
}
