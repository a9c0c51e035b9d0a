package formats

import (
	"cmp"

	"github.com/reweave/reweave/data"
)

func (r *reader) gexf() (data.Value, error) {
	r.summary.Format = "GEXF"
	a, keys := &attributed{reader: r}, keys{}
	err := r.walkXML(func(e *element, parents lineage) error {
		switch e.Name.Local {
		case "default":
			parents.nearest("attribute").set("default", string(e.text))
		case "attribute":
			keys.declare(parents.nearest("attributes").attribute("class"), e.attribute("id"), e.attribute("title"), e.values["default"])
		case "attvalue":
			keys.set(parents.nearest("node", "edge"), cmp.Or(e.attribute("for"), e.attribute("id")), e.attribute("value"))
		case "node":
			e.set("label", cmp.Or(e.attribute("label"), e.values["label"]))
			return a.node(e.attribute("id"), keys.complete(e))
		case "edge":
			e.set("weight", cmp.Or(e.attribute("weight"), e.values["weight"]))
			direction := cmp.Or(e.attribute("type"), parents.nearest("graph").attribute("defaultedgetype"))
			return a.link(e.attribute("source"), e.attribute("target"), direction == "directed", keys.complete(e))
		case "graph":
			a.g.directed = e.attribute("defaultedgetype") == "directed"
			if e.attribute("mode") == "dynamic" {
				r.summary.notef("ignored when nodes and links exist, and took the last of any changing values")
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return a.finish(false)
}
