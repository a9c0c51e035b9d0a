package slurm

import (
	"strings"
	"testing"

	"github.com/reweave/reweave/stages"
)

func TestNeedsRaiseATasksResources(t *testing.T) {
	large := stages.Needs{Threads: 4, Memory: 8 << 30}
	for _, test := range []struct {
		cluster Cluster
		needs   stages.Needs
		want    string
	}{
		{Cluster{}, stages.Needs{}, ""},
		{Cluster{}, large, "--mem=8192M --cpus-per-task=4"},
		{Cluster{}, stages.Needs{Memory: 1 << 20}, "--mem=512M"},
		{Cluster{CPUs: 9}, large, "--mem=16384M --cpus-per-task=9"},
		{Cluster{CPUs: 2, Memory: "4000"}, large, "--mem=8192M --cpus-per-task=4"},
		{Cluster{CPUs: 16, Memory: "9g"}, large, "--mem=9g --cpus-per-task=16"},
		{Cluster{Memory: "0"}, large, "--mem=0 --cpus-per-task=4"},
		{Cluster{Arguments: []string{"--mem-per-cpu=3G"}}, large, "--cpus-per-task=4"},
		{Cluster{Arguments: []string{"--mem", "3G"}}, large, "--cpus-per-task=4"},
		{Cluster{Arguments: []string{"--mem-bind=local"}}, large, "--mem=8192M --cpus-per-task=4"},
	} {
		if got := strings.Join(test.cluster.raisedTo(test.needs).options(), " "); got != test.want {
			t.Errorf("%+v with the needs %+v gave %q, want %q", test.cluster, test.needs, got, test.want)
		}
	}
}
