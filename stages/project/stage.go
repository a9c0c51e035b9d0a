package project

import (
	"cmp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Params choose a projection, and which of its links to keep.
type Params struct {
	Projection   string  `doc:"How shared events become a weight." oneof:"swp,hwp,iercp,wrap,ctp,unweighted,jaccard,overlap,cosine"`
	Onto         string  `doc:"The node set that remains; the nodes of the other set are the events." oneof:"first,second"`
	MinWeight    float64 `doc:"Keep only links of at least this weight; for unweighted, of this many shared events." min:"0"`
	Phi          string  `doc:"A node's sending rate as an expression of its degree k, such as 1/sqrt(k), in place of the projection's own."`
	Psi          string  `doc:"An event's returning rate as an expression of its degree k, such as 1/log(k), in place of the projection's own."`
	Backbone     string  `doc:"Keep only links between nodes that share more events than this null model expects." oneof:"none,hypergeometric,sdsm"`
	Alpha        float64 `doc:"The backbone's significance level." min:"0" max:"1"`
	Correction   string  `doc:"How the backbone allows for testing every pair of nodes." oneof:"fdr,holm,bonferroni,none"`
	MaxEventSize int     `doc:"Leave out events with more members than this, before degrees are taken; 0 keeps them all." min:"0"`
	MaxLinks     int     `doc:"Refuse a projection with more links than this; each takes 16 bytes." min:"1" max:"1000000000" unkeyed:"true"`
}

var defaults = Params{
	Projection: "iercp", Onto: "first", Backbone: "none", Alpha: 0.05, Correction: "fdr", MaxLinks: defaultMaxLinks,
}

type inputs struct {
	TwoMode *data.TwoMode `doc:"The two-mode network."`
}

// Stage projects a two-mode network.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Network]{
	Name:     "project",
	Doc:      "Projects a two-mode network onto one of its node sets, and can keep only the significant links.",
	Defaults: defaults,
	Check:    check,
	Run:      run,
})

func check(p Params, _ stages.Kinds) (stages.Traits, error) {
	if p.Alpha == 0 {
		return stages.Traits{}, stages.Blame("alpha", "must be above 0")
	}
	_, err := p.method()
	return stages.Traits{Transient: p.Backbone == "none"}, err
}

var validate = stages.Validator(defaults)

// method completes and checks the parameters, and gives their projection with the user's rates in place.
func (p *Params) method() (method, error) {
	if err := validate(p); err != nil {
		return method{}, err
	}
	m := methods[p.Projection]
	if m.phi == nil && p.Phi+p.Psi != "" {
		return m, stages.Blame("projection", "%s has no exchange rates; with phi or psi, use swp, hwp, iercp, wrap or ctp",
			p.Projection)
	}
	var phiErr, psiErr error
	m.phi, phiErr = m.phi.override("phi", p.Phi)
	m.psi, psiErr = m.psi.override("psi", p.Psi)
	return m, cmp.Or(phiErr, psiErr)
}
