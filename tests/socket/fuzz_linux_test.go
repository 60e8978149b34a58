package socket

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"reins/app/api"
	"reins/app/server"
	"reins/tests/fuzzing"
	"reins/thread"
)

// client is the one connection to a server that all inputs share.
type client struct {
	socket         *websocket.Conn
	calls          int
	address, token string
}

func serve() (*client, error) {
	if err := enterCell(); err != nil {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll("/home/project", 0o700), os.Mkdir("/data", 0o700), os.Mkdir("/tmp", 0o700), os.WriteFile("/home/project/notes.txt", []byte("one\n"), 0o600)); err != nil {
		return nil, err
	}
	c, ready := &client{}, make(chan error, 2)
	go func() {
		ready <- server.Run(context.Background(), server.Options{Home: "/data", Ready: func(_ api.Reach, token string) {
			go func() { ready <- c.dial(token) }()
		}})
	}()
	return c, <-ready
}

func (c *client) dial(token string) error {
	address, _, err := server.Options{Home: "/data"}.Home.URL()
	if c.address, c.token = address, token; err == nil {
		dialer := websocket.Dialer{Subprotocols: []string{api.Protocol, token}}
		c.socket, _, err = dialer.Dial("ws"+strings.TrimPrefix(address, "http")+api.SocketPath, nil) //nolint:bodyclose // The socket owns it.
	}
	return err
}

// call sends the parameters as they are, JSON or not, and returns the reply.
func (c *client) call(t *testing.T, method, params string) (reply api.Frame) {
	c.calls++
	name, _ := json.Marshal(method)
	sent := fmt.Appendf(nil, `{"method":%s,"params":%s,"id":"%d"}`, name, params, c.calls)
	err := errors.Join(c.socket.SetReadDeadline(time.Now().Add(time.Minute)), c.socket.WriteMessage(websocket.TextMessage, sent))
	for err == nil && reply.Result == nil && reply.Error == nil {
		reply = api.Frame{}
		err = c.socket.ReadJSON(&reply)
	}
	if err != nil {
		t.Fatalf("%s: %v", sent, err)
	}
	return reply
}

// importThread adds a copy of a thread that has turns and items of each kind.
func (c *client) importThread(t *testing.T, export []byte) thread.Thread {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, c.address+api.ImportsPath+"?copy&folder=/home/project", bytes.NewReader(export))
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var imported api.ImportedThread
	if body, _ := io.ReadAll(response.Body); json.Unmarshal(body, &imported) != nil || imported.Thread.ID == "" {
		t.Fatalf("the import gave %s", body)
	}
	return imported.Thread
}

// sample is a value of a type with every field filled in, and that number wherever one goes.
func sample(kind reflect.Type, name string, number int64, depth int) any {
	switch kind.Kind() {
	case reflect.Pointer:
		return sample(kind.Elem(), name, number, depth)
	case reflect.Slice:
		return []any{sample(kind.Elem(), name, number, depth)}
	case reflect.Struct:
		fields := map[string]any{}
		for _, field := range reflect.VisibleFields(kind) {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && depth < 3 {
				fields[key] = sample(field.Type, key, number, depth+1)
			}
		}
		return fields
	case reflect.String:
		known := map[string]string{"thread": "$THREAD", "project": "$PROJECT", "path": "notes.txt", "backend": "native", "mode": "ask", "format": "json"}
		if word, found := known[name]; found {
			return word
		}
		return "word"
	case reflect.Bool:
		return false
	case reflect.Int, reflect.Int64, reflect.Float64:
		return number
	}
	return nil
}

// Every command gets a reply that is no panic, and the server then still imports and lists threads.
func FuzzCommand(f *testing.F) {
	for _, method := range api.Signatures {
		seeds := map[string]bool{}
		for _, number := range []int64{1, -1, math.MaxInt64} {
			if params, _ := json.Marshal(sample(method.Params, "", number, 0)); !seeds[string(params)] {
				seeds[string(params)] = true
				f.Add(method.Name, string(params), []byte{})
			}
		}
	}
	export, err := os.ReadFile("../cli/testdata/format1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add("thread.items", `{"thread":`, []byte{})
	start := sync.OnceValues(serve)
	f.Fuzz(func(t *testing.T, method, params string, edits []byte) {
		c, err := start()
		if err != nil {
			t.Fatal(err)
		}
		params = fuzzing.Vary(params, edits)
		var call api.Call
		// One stops the server, and the parameters can spell another method.
		if _ = json.Unmarshal(fmt.Appendf(nil, `{"method":%q,"params":%s}`, method, params), &call); call.Method == "app.stop" {
			return
		}
		th := c.importThread(t, export)
		problem := c.call(t, method, strings.NewReplacer("$THREAD", th.ID, "$PROJECT", th.Project).Replace(params)).Error
		// There is no git to run.
		if problem != nil && (problem.Message == "" || problem.Code == thread.ProblemInternal && !strings.Contains(problem.Message, "git")) {
			t.Errorf("%s %s: %+v", method, params, *problem)
		}
		if problem := c.call(t, "threads.list", "{}").Error; problem != nil {
			t.Errorf("afterwards: %v", problem)
		}
		c.call(t, "thread.delete", fmt.Sprintf(`{"thread":%q}`, th.ID))
	})
}
