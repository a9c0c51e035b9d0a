package pipelines

// Each limit is far above real use, and low enough to refuse in a moment.
const (
	maxBytes    = 1 << 20   // of YAML in one file
	maxTokens   = 60_000    // keys, values and marks in one file
	maxDepth    = 50        // of nested lists and mappings
	maxNodes    = 1_000_000 // once aliases and params are expanded
	maxSettings = 200_000   // parameter combinations in one notebook
	maxJobs     = 5_000_000
	maxErrors   = 20 // shown at once
)
