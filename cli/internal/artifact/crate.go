package artifact

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reweave/reweave/pipelines"
)

// specification is the version of RO-Crate that the metadata follows.
const specification = "https://w3id.org/ro/crate/1.1"

// An entity is one thing that the metadata describes, in JSON-LD. Entities are
// never nested: one refers to another by its id.
type entity map[string]any

func reference(id string) entity { return entity{"@id": id} }

// A crate is the list of entities. The first is the root, which stands for the whole artifact.
type crate []entity

// link adds an entity, and lists it under a property of the root.
func (c *crate) link(property string, e entity) {
	root := (*c)[0]
	listed, _ := root[property].([]entity)
	root[property] = append(listed, reference(e["@id"].(string)))
	*c = append(*c, e)
}

// metadata returns the text of ro-crate-metadata.json, given the size of each file.
func (a *Artifact) metadata(sizes map[string]int64) ([]byte, error) {
	c := crate{{
		"@id":   "./",
		"@type": "Dataset",
		"name":  a.Title(),
		"description": "Notebooks of reweave, with their files, their results and their report. " +
			"To build the report again from those results, run: " + a.Command(),
		"datePublished": a.Date.Format(time.DateOnly),
	}}
	a.describeParts(&c, sizes)
	for _, n := range a.Notebooks {
		describeDatasets(&c, n.Plan)
	}
	for i, name := range a.Authors {
		c.link("author", entity{"@id": fmt.Sprint("#author-", i+1), "@type": "Person", "name": name})
	}
	if strings.HasPrefix(a.Licence, "https://") || strings.HasPrefix(a.Licence, "http://") {
		c.link("license", entity{
			"@id": a.Licence, "@type": "CreativeWork", "name": a.Licence, "description": "The artifact's licence.",
		})
	} else { // the specification requires the property, and allows a text
		c[0]["license"] = cmp.Or(a.Licence, "No licence is stated.")
	}
	descriptor := entity{
		"@id": metadataFile, "@type": "CreativeWork", "conformsTo": reference(specification), "about": reference("./"),
	}
	document := entity{"@context": specification + "/context", "@graph": append(crate{descriptor}, c...)}
	text, err := json.MarshalIndent(document, "", "  ")
	return append(text, '\n'), err
}

// describeParts adds the files and folders, and the run that made the one from the other.
func (a *Artifact) describeParts(c *crate, sizes map[string]int64) {
	var inputs []entity
	for _, name := range a.fileNames() {
		// An id is a URI reference, so a space, a # or a % in a name is escaped.
		id := (&url.URL{Path: name}).String()
		size := strconv.FormatInt(sizes[name], 10)
		c.link("hasPart", entity{"@id": id, "@type": "File", "name": name, "contentSize": size})
		inputs = append(inputs, reference(id))
	}
	c.link("hasPart", entity{
		"@id": CacheFolder + "/", "@type": "Dataset", "name": "Results",
		"description": "The result of every job, as a reweave cache.",
	})
	c.link("hasPart", entity{
		"@id": ReportFolder + "/", "@type": "Dataset", "name": "Report",
		"description": "The figures, tables and checked claims. Open index.html.",
	})
	c.link("mentions", entity{
		"@id": "#run", "@type": "CreateAction", "name": "Run of " + a.Title(), "description": a.Command(),
		"instrument": reference("#reweave"),
		"object":     inputs,
		"result":     []entity{reference(CacheFolder + "/"), reference(ReportFolder + "/")},
	})
	*c = append(*c, entity{"@id": "#reweave", "@type": "SoftwareApplication", "name": "reweave", "version": a.Version})
}

// describeDatasets credits the pinned data sets that the notebook's cells read. Their files are not packed.
func describeDatasets(c *crate, plan *pipelines.Plan) {
	for _, name := range Datasets(plan) {
		set := plan.Datasets[name]
		e := entity{"@id": "#dataset-" + url.PathEscape(set.File+"-"+set.SHA256), "@type": "CreativeWork", "name": set.File}
		if slices.ContainsFunc(*c, func(other entity) bool { return other["@id"] == e["@id"] }) {
			continue // another notebook reads it too
		}
		for property, text := range map[string]string{"description": set.Credit, "license": set.Terms} {
			if text != "" {
				e[property] = text
			}
		}
		if len(set.URLs) > 0 {
			e["url"] = set.URLs
		}
		c.link("isBasedOn", e)
	}
}
