//go:build linux

package soak

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"reins/tests/rig"
	"reins/tests/stage"
)

// browser is the real page in Chromium. The methods of a nil browser do nothing.
type browser struct {
	*link
	sitting *sitting
	process *exec.Cmd
	orders  io.WriteCloser
	replies *json.Decoder
}

func (s *sitting) openBrowser() *browser {
	// Chromium's own orphans stay in a namespace of their own.
	driver := filepath.Join(stage.Repository(), "tests", "e2e", "support", "soak-page.mjs")
	b := &browser{link: s.newLink(), sitting: s}
	b.process = exec.Command("bwrap", "--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "node", driver, strconv.FormatInt(patience().Milliseconds(), 10))
	b.process.Stderr = os.Stderr
	replies, err := b.process.StdoutPipe()
	s.Must(err)
	b.orders, err = b.process.StdinPipe()
	s.Must(err)
	s.Must(b.process.Start())
	b.replies = json.NewDecoder(replies)
	return b
}

// order returns what the page found amiss.
func (b *browser) order(words ...string) (amiss string) {
	_, err := io.WriteString(b.orders, rig.JSON(words)+"\n")
	b.sitting.Must(err)
	b.sitting.Must(b.replies.Decode(&amiss))
	return amiss
}

func (b *browser) must(words ...string) {
	if b == nil {
		return
	}
	if amiss := b.order(words...); amiss != "" {
		b.sitting.t.Fatalf("the page failed to %s: %s", words[0], amiss)
	}
}

// show goes to a thread without loading the page again.
func (b *browser) show(seat *seat) {
	if b != nil {
		b.must("show", b.url, b.sitting.Address.Token, seat.thread)
	}
}

func (b *browser) wantRefused() { b.must("refuse", diskFull) }

func (b *browser) check() {
	if b != nil {
		b.sitting.eventually("the open page to equal a fresh load", func() string { return b.order("compare", diskFull) })
	}
}

func (b *browser) close() {
	if b != nil {
		b.sitting.Must(b.orders.Close())
		b.sitting.Must(b.process.Wait())
	}
}
