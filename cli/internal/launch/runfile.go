package launch

import (
	"encoding/json"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/reweave/reweave/runner"
)

// A runRecord is run.json, the one file of a report that differs from run to run.
type runRecord struct {
	Jobs    jobRecord    `json:"jobs"`
	Seconds float64      `json:"seconds"`
	Threads int          `json:"threads"`
	Version string       `json:"version"`
	Cells   []cellRecord `json:"cells"`
}

type cellRecord struct {
	Notebook string `json:"notebook"`
	ID       string `json:"id"`
	Stage    string `json:"stage"`
	jobRecord
}

type jobRecord struct {
	Total       int     `json:"total"`
	Ran         int     `json:"ran"`
	Cached      int     `json:"cached"`
	Unavailable int     `json:"unavailable"`
	Seconds     float64 `json:"seconds"`
}

func recordOf(s runner.Status) jobRecord {
	return jobRecord{s.Total, s.Jobs[runner.Ran], s.Jobs[runner.Cached], s.Jobs[runner.Unavailable], seconds(s.Time)}
}

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

func (s *Summary) runFile() []byte {
	record := runRecord{
		Jobs:    recordOf(runner.Sum(s.steps)),
		Seconds: seconds(time.Since(s.began)),
		Threads: runtime.GOMAXPROCS(0),
		Version: Version(),
		Cells:   s.cells,
	}
	text, _ := json.MarshalIndent(record, "", "  ") // it holds only text and finite numbers
	return append(text, '\n')
}

// Version names this build of the program, and the Go release that made it.
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version + " " + runtime.Version()
	}
	return "devel " + runtime.Version()
}
