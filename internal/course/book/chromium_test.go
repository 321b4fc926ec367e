//go:build unix

package book

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// browser is one tab of a headless Chromium, driven through its DevTools pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	session  string
	lastID   int

	loaded   bool
	requests []string // every URL that a page asked for
	faults   []string // failed requests and script errors
}

type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  json.RawMessage
}

func startChromium(t *testing.T) *browser {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip(err)
	}
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(), "--no-first-run", "--disable-gpu",
		"--disable-features=BackForwardCache", // so that Back loads a page again, as it does once the cache has dropped it
		// The browser itself must not use the network either.
		"--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // or it will not start
	}
	theirCommands, commands, err := os.Pipe()
	require.NoError(t, err)
	replies, theirReplies, err := os.Pipe()
	require.NoError(t, err)
	cmd := exec.Command(program, args...)
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	cmd.Stderr = &strings.Builder{} // so that Wait also waits for its children, which write to the profile
	require.NoError(t, cmd.Start())
	_, _ = theirCommands.Close(), theirReplies.Close()
	t.Cleanup(func() {
		_ = commands.Close() // which asks it to quit
		stuck := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
		_, _, _ = cmd.Wait(), stuck.Stop(), replies.Close()
	})

	b := &browser{t: t, commands: commands, replies: replies, reader: bufio.NewReader(replies)}
	var tab struct{ TargetID, SessionID string }
	require.NoError(t, json.Unmarshal(b.call("Target.createTarget", `"url": "about:blank"`), &tab))
	require.NoError(t, json.Unmarshal(b.call("Target.attachToTarget", fmt.Sprintf(`"targetId": %q, "flatten": true`, tab.TargetID)), &tab))
	b.session = fmt.Sprintf(`, "sessionId": %q`, tab.SessionID)
	for _, domain := range []string{"Page", "Network", "Runtime"} {
		b.call(domain+".enable", "")
	}
	b.call("Emulation.setFocusEmulationEnabled", `"enabled": true`)
	b.call("Browser.grantPermissions", `"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]`)
	return b
}

const patience = time.Minute

// call sends a command, whose parameters are the inside of a JSON object, and returns its result.
func (b *browser) call(method, params string) json.RawMessage {
	b.lastID++
	_, err := fmt.Fprintf(b.commands, `{"id": %d, "method": %q, "params": {%s}%s}`+"\x00", b.lastID, method, params, b.session)
	require.NoError(b.t, err)
	for {
		if m := b.receive(); m.ID == b.lastID {
			require.Empty(b.t, string(m.Error), method)
			return m.Result
		}
	}
}

func (b *browser) receive() (m message) {
	require.NoError(b.t, b.replies.SetReadDeadline(time.Now().Add(patience)))
	text, err := b.reader.ReadBytes(0)
	require.NoError(b.t, err)
	require.NoError(b.t, json.Unmarshal(text[:len(text)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Network.requestWillBeSent":
		var sent struct{ Request struct{ URL string } }
		require.NoError(b.t, json.Unmarshal(m.Params, &sent))
		b.requests = append(b.requests, sent.Request.URL)
	case "Network.loadingFailed", "Runtime.exceptionThrown":
		if !strings.Contains(string(m.Params), `"canceled":true`) { // by our moving on
			b.faults = append(b.faults, string(m.Params))
		}
	}
	return m
}

func (b *browser) open(url string) {
	b.follow(func() { b.call("Page.navigate", fmt.Sprintf(`"url": %q`, url)) })
}

// follow does something that leaves the page, and waits for the next.
func (b *browser) follow(leave func()) {
	b.loaded = false
	leave()
	for !b.loaded {
		b.receive()
	}
}

// await returns once a JavaScript expression is true. The browser's patience limits the wait.
func (b *browser) await(condition string) {
	eval[bool](b, fmt.Sprintf(`{
		const find = (selector) => document.querySelector(selector);
		new Promise(function poll(done) { (($) => %s)(find) ? done(true) : setTimeout(poll, 10, done) })
	}`, condition))
}

// eval returns the value of a JavaScript expression in the page, where $ finds an element.
func eval[T float64 | string | bool](b *browser, expression string) T {
	var reply struct {
		Result           struct{ Value T }
		ExceptionDetails json.RawMessage
	}
	params := fmt.Sprintf(`"expression": %q, "returnByValue": true, "awaitPromise": true, "includeCommandLineAPI": true`, expression)
	require.NoError(b.t, json.Unmarshal(b.call("Runtime.evaluate", params), &reply), expression)
	require.Empty(b.t, string(reply.ExceptionDetails), expression)
	return reply.Result.Value
}

func (b *browser) resize(width int, phone bool) {
	b.call("Emulation.setDeviceMetricsOverride", fmt.Sprintf(`"width": %d, "height": 800, "deviceScaleFactor": 1, "mobile": %t`, width, phone))
	b.call("Emulation.setTouchEmulationEnabled", fmt.Sprintf(`"enabled": %t`, phone))
}

func (b *browser) prefer(scheme string) {
	b.call("Emulation.setEmulatedMedia", fmt.Sprintf(`"features": [{"name": "prefers-color-scheme", "value": %q}]`, scheme))
}

// place returns, as JSON fields, the point that is some share of the way across an element.
func (b *browser) place(selector string, share float64) string {
	return eval[string](b, fmt.Sprintf(`{
		const element = $(%q);
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect();
		JSON.stringify({x: box.left + %g * box.width, y: box.top + box.height / 2}).slice(1, -1)
	}`, selector, share))
}

func (b *browser) mouse(event, place string) {
	b.call("Input.dispatchMouseEvent", fmt.Sprintf(`"type": %q, "button": "left", "clickCount": 1, %s`, event, place))
}

func (b *browser) click(selector string) {
	place := b.place(selector, 0.5)
	b.mouse("mousePressed", place)
	b.mouse("mouseReleased", place)
}

func (b *browser) swipe(places ...string) {
	event := "touchStart"
	for _, place := range places {
		b.call("Input.dispatchTouchEvent", fmt.Sprintf(`"type": %q, "touchPoints": [{%s}]`, event, place))
		event = "touchMove"
	}
	b.call("Input.dispatchTouchEvent", `"type": "touchEnd", "touchPoints": []`)
}

func (b *browser) press(key string, code int) {
	for _, event := range []string{"rawKeyDown", "keyUp"} {
		b.call("Input.dispatchKeyEvent", fmt.Sprintf(`"type": %q, "key": %q, "windowsVirtualKeyCode": %d`, event, key, code))
	}
}

// drag moves the mouse from one place to another with its button down.
func (b *browser) drag(from, to string) {
	b.mouse("mousePressed", from)
	b.mouse("mouseMoved", to)
	b.mouse("mouseReleased", to)
}

func (b *browser) typeText(text string) { b.call("Input.insertText", fmt.Sprintf(`"text": %q`, text)) }

func (b *browser) clipboard() string { return eval[string](b, `navigator.clipboard.readText()`) }

// copySelection does what Ctrl+C does, and returns the clipboard.
func (b *browser) copySelection() string {
	b.call("Input.dispatchKeyEvent", `"type": "rawKeyDown", "commands": ["copy"]`)
	return b.clipboard()
}
