package formats

const (
	batchLinks    = 128
	queuedBatches = 64
)

// linkBatch holds a few rows on their way into a graph, so that their ids can be prefetched together.
type linkBatch struct {
	n           int
	ids, labels [2][batchLinks]string // of sources and of targets
	weights     [batchLinks]float64
	arcs        [batchLinks]bool
}

// linkQueue numbers ids and adds links, in order, on one thread while another splits the rows.
type linkQueue struct {
	full, spare chan *linkBatch
	done        chan struct{}
}

// startLinkQueue takes over g and the sets of sources and of targets until finish returns.
func startLinkQueue(g *graph, sets [2]*idSet) linkQueue {
	// Besides those that wait, each thread holds a batch.
	q := linkQueue{make(chan *linkBatch, queuedBatches), make(chan *linkBatch, queuedBatches+2), make(chan struct{})}
	go func() {
		defer close(q.done)
		for b := range q.full {
			b.addTo(g, sets)
			q.spare <- b
		}
	}()
	return q
}

// swap hands over a batch, and returns an empty one.
func (q linkQueue) swap(b *linkBatch) *linkBatch {
	q.full <- b
	select {
	case b = <-q.spare:
		return b
	default:
		return new(linkBatch)
	}
}

func (q linkQueue) finish(last *linkBatch) {
	q.full <- last
	close(q.full)
	<-q.done
}

func (b *linkBatch) addTo(g *graph, sets [2]*idSet) {
	for end, set := range sets {
		set.prefetch(b.ids[end][:b.n])
	}
	for i := range b.n {
		nodes := [2]int32{-1, -1}
		for end, set := range sets {
			if id := b.ids[end][i]; id != "" {
				nodes[end] = set.number(id)
				if label := b.labels[end][i]; label != "" {
					set.label(nodes[end], label)
				}
			}
		}
		if nodes[0] >= 0 && nodes[1] >= 0 {
			g.add(nodes[0], nodes[1], b.weights[i], b.arcs[i])
		}
	}
	b.n = 0
}
