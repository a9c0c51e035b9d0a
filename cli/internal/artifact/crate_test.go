package artifact

import (
	"encoding/json"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/reweave/reweave/pipelines"
)

// references lists the ids that a property's value refers to.
func references(value any) []string {
	switch value := value.(type) {
	case map[string]any:
		return []string{value["@id"].(string)}
	case []any:
		var ids []string
		for _, element := range value {
			ids = append(ids, references(element)...)
		}
		return ids
	}
	return nil
}

// The rules are those that RO-Crate 1.1 gives for the root and for data entities.
func TestTheMetadataMeetsTheSpecification(t *testing.T) {
	for _, licence := range []string{"", "MIT", "https://spdx.org/licenses/MIT"} {
		a := Artifact{
			Notebooks: []Notebook{{Plan: &pipelines.Plan{}}},
			Files:     map[string]string{"50% of #1?.csv": "", "a:b.txt": "", "données/é.csv": "", "n.yaml": ""},
			Authors:   []string{"One", "Two"},
			Licence:   licence,
			Date:      time.Date(2020, 2, 29, 0, 0, 0, 0, time.UTC),
		}
		a.Notebooks[0].Path = "folder/n.yaml"
		text, err := a.metadata(nil)
		var document struct {
			Graph []map[string]any `json:"@graph"`
		}
		if err != nil || json.Unmarshal(text, &document) != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		byID := map[string]map[string]any{specification: {}}
		for _, e := range document.Graph {
			byID[e["@id"].(string)] = e
		}
		if len(byID) != len(document.Graph)+1 {
			t.Error("two entities share an id")
		}
		for _, e := range document.Graph {
			for property, value := range e {
				if slices.ContainsFunc(references(value), func(id string) bool { return byID[id] == nil }) {
					t.Errorf("the %s of %s refers to nothing", property, e["@id"])
				}
			}
		}

		root := byID[references(byID[metadataFile]["about"])[0]]
		if root["@id"] != "./" || root["@type"] != "Dataset" || root["datePublished"] != "2020-02-29" {
			t.Errorf("the root is %v", root)
		}
		for _, property := range []string{"name", "description", "license"} {
			if root[property] == nil || root[property] == "" {
				t.Errorf("the root has no %s", property)
			}
		}
		var paths []string
		for _, id := range references(root["hasPart"]) {
			address, err := url.Parse(id)
			if err != nil || address.IsAbs() {
				t.Fatalf("%q is no relative URI", id)
			}
			paths = append(paths, address.Path)
		}
		want := []string{"50% of #1?.csv", "./a:b.txt", "données/é.csv", "n.yaml", "cache/", "out/"}
		if !slices.Equal(paths, want) {
			t.Errorf("the parts are %q", paths)
		}
	}
}
