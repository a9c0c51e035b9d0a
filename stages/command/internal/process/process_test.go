//go:build unix

package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

// holder starts a grandchild that holds a named pipe open, so the pipe's end shows that it has gone.
const holder = `exec 3> "$pipe"; sh -c 'sleep 60; :' 2> /dev/null & sleep 0.1; echo started >&3; `

func shell(ctx context.Context, script, dir, pipe string) error {
	command := exec.Command(Shell, "-c", script)
	command.Dir = dir
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "pipe=" + pipe}
	_, err := Run(ctx, command)
	return err
}

func newPipe(t *testing.T) string {
	t.Helper()
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	return pipe
}

// expectEnd waits for the holder to start, calls stop, and checks that the holder goes.
func expectEnd(t *testing.T, pipe string, stop func()) {
	t.Helper()
	reader, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if _, err := reader.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	stop()
	_ = reader.SetReadDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(reader); err != nil {
		t.Fatal(err)
	}
}

func TestChildrenEndWithTheProgram(t *testing.T) {
	for ending, want := range map[string]error{"wait": context.Canceled, "true": nil, "sleep 60 &": ErrLingering} {
		pipe := newPipe(t)
		ctx, cancel := context.WithCancel(t.Context())
		result := make(chan error)
		go func() { result <- shell(ctx, holder+ending, t.TempDir(), pipe) }()
		expectEnd(t, pipe, func() {
			if ending == "wait" {
				cancel()
			}
		})
		if err := <-result; !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", ending, err, want)
		}
		cancel()
	}
}

// The test starts itself again, to have a process to kill.
func TestNothingOutlivesAKill(t *testing.T) {
	if pipe := os.Getenv("VICTIMS_PIPE"); pipe != "" {
		scratch, err := NewScratch()
		if err == nil {
			err = shell(t.Context(), "mkdir -p locked/in; chmod 0 locked; "+holder+"wait", scratch, pipe)
		}
		t.Fatal("outlived the kill: ", err)
	}
	pipe := newPipe(t)
	temporary := t.TempDir()
	victim := exec.Command(os.Args[0], "-test.run=^TestNothingOutlivesAKill$")
	victim.Env = append(os.Environ(), "VICTIMS_PIPE="+pipe, "TMPDIR="+temporary)
	if err := victim.Start(); err != nil {
		t.Fatal(err)
	}
	expectEnd(t, pipe, func() {
		_ = victim.Process.Kill()
		_ = victim.Wait()
	})
	for range 3000 {
		if left, _ := os.ReadDir(temporary); len(left) == 0 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("the scratch folder is still there")
}
