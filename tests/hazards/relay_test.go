package hazards

import (
	"bufio"
	"errors"
	"flag"
	"io"
	"log"
	"net/rpc"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"
	"testing"
)

// relayFlag, followed by a tap's socket and a command, makes the test binary the relay.
const relayFlag = "--relay"

// Line is one line between the server and a harness, with its newline.
type Line struct {
	Text        string
	FromHarness bool
}

// Passed is what the relay writes in place of a line. After one with Exit, the relay dies.
type Passed struct {
	Text string
	Exit bool
}

func TestMain(m *testing.M) {
	if len(os.Args) > 3 && os.Args[1] == relayFlag {
		if err := relay(os.Args[2], exec.Command(os.Args[3], os.Args[4:]...)); err != nil {
			log.Fatal(err)
		}
		return
	}
	// Many of these tests spend their time in a grace period, so more than one for each core is the default.
	if err := flag.Set("test.parallel", strconv.Itoa(runtime.GOMAXPROCS(0)+2)); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func relay(socket string, harness *exec.Cmd) error {
	tap, tapErr := rpc.Dial("unix", socket)
	input, inputErr := harness.StdinPipe()
	output, outputErr := harness.StdoutPipe()
	harness.Stderr = os.Stderr
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM)
	if err := errors.Join(tapErr, inputErr, outputErr, harness.Start()); err != nil {
		return err
	}
	go func() { _ = harness.Process.Signal(<-signals) }()
	go func() {
		pump(tap, input, os.Stdin, false)
		_ = input.Close()
	}()
	pump(tap, os.Stdout, output, true)
	return harness.Wait()
}

func pump(tap *rpc.Client, to io.Writer, from io.Reader, fromHarness bool) {
	for lines := bufio.NewReader(from); ; {
		text, err := lines.ReadString('\n')
		var passed Passed
		if err != nil || tap.Call("Tap.Pass", Line{text, fromHarness}, &passed) != nil {
			return
		}
		if _, _ = io.WriteString(to, passed.Text); passed.Exit {
			log.Fatal("the relay was told to die")
		}
	}
}
